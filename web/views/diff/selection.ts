// The chosen change, as the URL has it: by its function's name and its own key.
import { type Params, setParams } from '../../state/route.js';
import type { ChangeSummary, DiffSummary, PairSummary } from './summary.js';

export interface Selection {
  readonly pair: number;
  /** Absent in a function without changes. */
  readonly change?: ChangeSummary;
  /** -1 for the change itself. */
  readonly consequence: number;
  /** The URL names a change or a function that this diff does not have. */
  readonly isLost: boolean;
}

/** A name is the right file's, unless `file` is `a`. Either side's will do if that finds none. */
function pairNamed({ functions }: DiffSummary, asked: Params): number {
  if (asked.function === undefined && asked.change === undefined) return -1;
  const sides = asked.file === 'a' ? [0, 1] : [1, 0];
  const found = [asked.function, ...(asked.aliases?.split(' ') ?? [])].flatMap((name) =>
    sides.map((side) =>
      functions.findIndex(({ names }) =>
        name === undefined ? names.every((own) => own === null) : names[side] === name,
      ),
    ),
  );
  return found.find((pair) => pair >= 0) ?? -1;
}

/** `listed` are the changes in the list's order, of which the first is the usual choice. */
export function selectionOf(
  summary: DiffSummary,
  listed: readonly ChangeSummary[],
  asked: Params,
): Selection {
  const pair = pairNamed(summary, asked);
  if (pair < 0) {
    const change = listed.at(0) ?? summary.changes[0];
    const isLost = (asked.function ?? asked.change) !== undefined;
    return { pair: change.pair, change, consequence: -1, isLost };
  }
  const own = summary.changes.filter((change) => change.pair === pair);
  const named = own.find(({ key }) => key === asked.change);
  const consequence = Number(asked.consequence) - 1;
  return {
    pair,
    change: named ?? listed.find((change) => change.pair === pair) ?? own.at(0),
    consequence: named && consequence in named.consequences ? consequence : -1,
    isLost: asked.change !== undefined && !named,
  };
}

export function selectChange(summary: DiffSummary, change: ChangeSummary, consequence = -1): void {
  const [lhs, rhs] = summary.functions[change.pair].names;
  setParams({
    function: rhs ?? lhs ?? undefined,
    file: rhs === null && lhs !== null ? 'a' : undefined,
    aliases: undefined,
    change: change.key,
    consequence: consequence < 0 ? undefined : consequence + 1,
    node: undefined,
  });
}

export function titleOf({ names }: PairSummary): string {
  const distinct = [...new Set(names)].filter((name) => name !== null);
  return distinct.length > 0 ? distinct.join(' → ') : 'Top level';
}
