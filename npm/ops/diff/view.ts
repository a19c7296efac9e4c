// A diff with the text that shows it, for terminals and pages.
import { checkedSwitch, checkOptionNames } from '../../base/arguments.js';
import type { Value } from '../../base/value.js';
import type { CompareOptions } from '../../codec/options.js';
import { commonForm } from './common-form.js';
import { Comparison, type CoreExplanation, type CoreSideBySide, type CoreText } from './core.js';
import { type Change, type Diff, diffFromCore } from './diff.js';
import { type Rewrite, rewriteFromCore } from './rewrites.js';
import type { Sites, VariableMark } from './site.js';

/** A change, with where it is in the text of each side. */
export interface LocatedChange extends Sites {
  readonly change: Change;
  /** The name of its binding, block or loop. */
  readonly label: string | null;
  /** For a hidden change that the explicit text shows: where it is in that text. */
  readonly explicit: Sites | null;
}

/** A line of each side; null where one side has none to put beside the other's. */
export type Row = readonly [lhs: number | null, rhs: number | null];

/** The text of two functions, with their lines aligned in rows. */
export interface SideBySide {
  /** The lines of each side; none for a side that lacks the function. */
  readonly lhs: readonly string[];
  readonly rhs: readonly string[];
  /** Every line of both sides once, in order. Lines share a row if their statements are partners. */
  readonly rows: readonly Row[];
  /** The rows whose lines differ in more than indentation and the names of variables. */
  readonly differingRows: readonly number[];
  /** The names of variables on each side, in order. They are worked out when first read. */
  readonly variables: Readonly<Record<'lhs' | 'rhs', readonly VariableMark[]>>;
  /** The number of each side's first line: in its file if it was read from text, otherwise 1. */
  readonly firstLines: readonly [lhs: number, rhs: number];
}

/** Two functions that stand for each other. With no name at all, it is all outside functions. */
export interface FunctionView {
  readonly lhsName: string | null;
  readonly rhsName: string | null;
  readonly changes: readonly LocatedChange[];
  /** The text of both sides. */
  text(options?: { explicit?: boolean }): SideBySide;
}

/** A diff with its changes grouped by function and located in the text. */
export interface DiffView {
  readonly diff: Diff;
  /** Changed or not. The first has no name if the values are not modules, or differ outside functions. */
  readonly functions: readonly FunctionView[];
}

/** All that is needed to print a view. */
export interface Report extends Pick<CoreExplanation, 'hunks' | 'rewrites'> {
  readonly view: DiffView;
  /** By the core's numbers, which the hunks use. */
  readonly functions: readonly FunctionView[];
}

/** Kept by change, so that a view which a caller has filtered or copied can still be printed. */
const REPORTS = new WeakMap<Change, { report: Report; index: number }>();

export function reportOf(change: Change): { report: Report; index: number } | undefined {
  return REPORTS.get(change);
}

function sideBySide(known: CoreText | undefined, ask: () => CoreSideBySide): SideBySide {
  let asked: CoreSideBySide | undefined;
  const text = known ?? (asked = ask());
  const [rows, differingRows]: [Row[], number[]] = [[], []];
  const lineAt = (i: number) => (text.rows[i] < 0 ? null : text.rows[i]);
  for (let i = 0; i < text.rows.length; i += 3) {
    if (text.rows[i + 2]) differingRows.push(rows.length);
    rows.push([lineAt(i), lineAt(i + 1)]);
  }
  return {
    lhs: text.lhs?.split('\n') ?? [],
    rhs: text.rhs?.split('\n') ?? [],
    rows,
    differingRows,
    get variables() {
      asked ??= ask();
      return { lhs: asked.lhsVariables, rhs: asked.rhsVariables };
    },
    firstLines: text.firstLines,
  };
}

/** `diff`, with its rewrites, and with each change located in the text of its function. */
export function diffView(
  left: Value,
  right: Value,
  options?: CompareOptions,
): DiffView & { rewrites: Rewrite[] } {
  const form = commonForm(left, right);
  const comparison = new Comparison(form.lhs, form.rhs, options);
  const found = comparison.explanation();
  const diff = diffFromCore(
    form,
    found,
    found.located.map(({ hidden }) => hidden),
  );
  const keyOf = (pair: number, explicit: boolean): number => 2 * pair + Number(explicit);
  const printed = new Map(found.texts.map((text) => [keyOf(text.function, text.explicit), text]));
  const pairs = found.functions.map((pair, index) => ({
    lhsName: pair.lhsName ?? null,
    rhsName: pair.rhsName ?? null,
    changes: [] as LocatedChange[],
    text(settings: { explicit?: boolean } = {}) {
      checkOptionNames(settings, ['explicit']);
      const explicit = checkedSwitch('explicit', settings.explicit);
      const known = printed.get(keyOf(index, explicit));
      return sideBySide(known, () => comparison.sideBySide(index, explicit));
    },
  }));
  const view = {
    diff,
    functions: pairs,
    rewrites: found.rewrites.map((rewrite) => rewriteFromCore(rewrite, diff.changes)),
  };
  const report = { view, functions: pairs, hunks: found.hunks, rewrites: found.rewrites };
  found.located.forEach(({ label, sites, explicitSites }, index) => {
    const change = diff.changes[index];
    REPORTS.set(change, { report, index });
    pairs[found.changes[index].function].changes.push({
      change,
      label: label ?? null,
      ...sites,
      explicit: explicitSites ?? null,
    });
  });
  if (pairs.length > 1 && pairs[0].changes.length === 0) view.functions = pairs.slice(1);
  return view;
}
