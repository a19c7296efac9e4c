// A diff with the text that shows it, for terminals and pages.
import { checkedSwitch, checkOptionNames } from '../../base/arguments.js';
import type { Value } from '../../base/value.js';
import { withEncoder } from '../../codec/encoder.js';
import type { CompareOptions } from '../../codec/options.js';
import { isNode, stateOf } from '../../model/node.js';
import { positionOf } from '../../model/paths.js';
import { SCRIPT_RELEASE } from '../../model/schema.js';
import { slotOf } from '../../model/slots.js';
import { runtime } from '../../wasm/runtime.js';
import { commonForm } from './common-form.js';
import { coreDiff, type CoreFunctionPair, Detail } from './core.js';
import { type Change, type Diff, diffFromCore } from './diff.js';
import type { Sites } from './site.js';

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
  /** Every line of both sides once, in order. The names of variables do not count. */
  readonly rows: readonly Row[];
  /** The number of each side's first line: in its file if it was read from text, otherwise 1. */
  readonly firstLines: readonly [lhs: number, rhs: number];
}

/** Two functions that stand for each other. With no name at all, it is all outside functions. */
export interface FunctionView {
  readonly lhsName: string | null;
  readonly rhsName: string | null;
  readonly changes: readonly LocatedChange[];
  /** Prints both sides afresh. */
  text(options?: { explicit?: boolean }): SideBySide;
}

/** A diff with its changes grouped by function and located in the text. */
export interface DiffView {
  readonly diff: Diff;
  /** Changed or not. The first has no name if the values are not modules, or differ outside functions. */
  readonly functions: readonly FunctionView[];
}

/** In the place of an entry's position; see bindings/report.cc. */
const ABSENT = -1;
const OUTSIDE_FUNCTIONS = -2;

function firstLineOf(root: Value, entry: number): number {
  if (!isNode(root) || root.schema?.release !== SCRIPT_RELEASE || entry === ABSENT) return 1;
  const field = stateOf(root).type.membersField;
  const isMember = field !== undefined && entry !== OUTSIDE_FUNCTIONS;
  return (
    positionOf(isMember ? slotOf(slotOf(root, field) as object, 2 * entry + 1) : root)?.line ?? 1
  );
}

function printPair(a: Value, b: Value, entries: [number, number], explicit: boolean): SideBySide {
  const found = withEncoder([a, b], (encoder) =>
    runtime().json<{ lhs?: string; rhs?: string; rows: Row[] }>(
      runtime().core.sideBySide(encoder.encode(a), encoder.encode(b), ...entries, explicit),
    ),
  );
  return {
    lhs: found.lhs?.split('\n') ?? [],
    rhs: found.rhs?.split('\n') ?? [],
    rows: found.rows,
    firstLines: [firstLineOf(a, entries[0]), firstLineOf(b, entries[1])],
  };
}

/** `diff`, with each change located in the TVMScript of its function. */
export function diffView(left: Value, right: Value, options?: CompareOptions): DiffView {
  const form = commonForm(left, right);
  const { lhs: a, rhs: b } = form;
  const found = coreDiff(a, b, options, Detail.sites);
  const diff = diffFromCore(form, found);
  const viewOf = (pair: CoreFunctionPair) => ({
    lhsName: pair.lhsName ?? null,
    rhsName: pair.rhsName ?? null,
    changes: [] as LocatedChange[],
    text(settings: { explicit?: boolean } = {}) {
      checkOptionNames(settings, ['explicit']);
      const explicit = checkedSwitch('explicit', settings.explicit);
      return printPair(a, b, [pair.lhsEntry ?? ABSENT, pair.rhsEntry ?? ABSENT], explicit);
    },
  });
  const outside = viewOf({ lhsEntry: OUTSIDE_FUNCTIONS, rhsEntry: OUTSIDE_FUNCTIONS });
  const functions = found.functions.map(viewOf);
  found.changes.forEach(({ function: index, label, sites, explicitSites }, i) => {
    (index === undefined ? outside : functions[index]).changes.push({
      change: diff.changes[i],
      label: label ?? null,
      lhs: sites?.lhs ?? null,
      rhs: sites?.rhs ?? null,
      explicit: explicitSites ?? null,
    });
  });
  const showsOutside = outside.changes.length > 0 || functions.length === 0;
  return { diff, functions: showsOutside ? [outside, ...functions] : functions };
}
