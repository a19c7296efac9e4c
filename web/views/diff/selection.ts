// The chosen change, as the URL has it. Its numbers count from 1.
import { type Params, setParams } from '../../state/route.js';
import type { DiffSummary, PairSummary } from './summary.js';

export interface Selection {
  readonly pair: number;
  /** -1 in a function without changes. */
  readonly change: number;
  /** -1 for the change itself. */
  readonly consequence: number;
}

export function selectionOf({ functions, changes }: DiffSummary, params: Params): Selection {
  const named = functions.findIndex(
    ({ names }) => params.function !== undefined && names.includes(params.function),
  );
  if (params.change === undefined && named >= 0) {
    return {
      pair: named,
      change: changes.findIndex(({ pair }) => pair === named),
      consequence: -1,
    };
  }
  const asked = Number(params.change) - 1;
  const change = asked in changes ? asked : 0;
  const consequence = Number(params.consequence) - 1;
  const { pair, consequences } = changes[change];
  return { pair, change, consequence: consequence in consequences ? consequence : -1 };
}

export function selectChange(change: number, consequence = -1): void {
  setParams({
    change: change + 1,
    consequence: consequence < 0 ? undefined : consequence + 1,
    function: undefined,
    node: undefined,
  });
}

export function titleOf({ names }: PairSummary): string {
  const distinct = [...new Set(names)].filter((name) => name !== null);
  return distinct.length > 0 ? distinct.join(' → ') : 'Top level';
}
