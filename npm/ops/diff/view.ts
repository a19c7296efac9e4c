// A diff with the text that shows it, for terminals and pages.
import { checkedSwitch, checkOptionNames } from '../../base/arguments.js';
import type { Value } from '../../base/value.js';
import { withEncoder } from '../../codec/encoder.js';
import type { CompareOptions } from '../../codec/options.js';
import { runtime } from '../../wasm/runtime.js';
import { commonForm } from './common-form.js';
import { coreDiff, type CoreFunctionPair, type CoreTexts, Detail } from './core.js';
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
  /** The text of both sides. */
  text(options?: { explicit?: boolean }): SideBySide;
}

/** A diff with its changes grouped by function and located in the text. */
export interface DiffView {
  readonly diff: Diff;
  /** Changed or not. The first has no name if the values are not modules, or differ outside functions. */
  readonly functions: readonly FunctionView[];
}

/** In the place of an entry's position. Two of them stand for all that is outside functions. */
const ABSENT = -1;

type PrintedPair = CoreTexts & { rows: Row[] };

function printPair(a: Value, b: Value, pair: CoreFunctionPair, explicit: boolean): PrintedPair {
  const { lhsEntry = ABSENT, rhsEntry = ABSENT } = pair;
  return withEncoder([a, b], (encoder) =>
    runtime().json<PrintedPair>(
      runtime().core.sideBySide(encoder.encode(a), encoder.encode(b), lhsEntry, rhsEntry, explicit),
    ),
  );
}

/** A terminal never reads `rows`, so texts that the diff has printed are not aligned until then. */
function sideBySide(known: CoreTexts | undefined, print: () => PrintedPair): SideBySide {
  let printed: PrintedPair | undefined;
  const { lhs, rhs, firstLines } = known ?? (printed = print());
  return {
    lhs: lhs?.split('\n') ?? [],
    rhs: rhs?.split('\n') ?? [],
    get rows() {
      return (printed ??= print()).rows;
    },
    firstLines,
  };
}

/** `diff`, with each change located in the TVMScript of its function. */
export function diffView(left: Value, right: Value, options?: CompareOptions): DiffView {
  const form = commonForm(left, right);
  const { lhs: a, rhs: b } = form;
  const found = coreDiff(a, b, options, Detail.sites);
  const diff = diffFromCore(form, found);
  const keyOf = (index: number | undefined, explicit: boolean): string => [index, explicit].join();
  const texts = new Map(found.texts.map((text) => [keyOf(text.function, text.explicit), text]));
  const viewOf = (pair: CoreFunctionPair, index?: number) => ({
    lhsName: pair.lhsName ?? null,
    rhsName: pair.rhsName ?? null,
    changes: [] as LocatedChange[],
    text(settings: { explicit?: boolean } = {}) {
      checkOptionNames(settings, ['explicit']);
      const explicit = checkedSwitch('explicit', settings.explicit);
      return sideBySide(texts.get(keyOf(index, explicit)), () => printPair(a, b, pair, explicit));
    },
  });
  const outside = viewOf({});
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
