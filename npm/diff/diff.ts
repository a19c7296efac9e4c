import type { CompareOptions } from '../options.js';
import type { Path } from '../path.js';
import { type CommonForm, commonForm } from '../script.js';
import type { Value } from '../values/value.js';
import { type CoreDiff, coreDiff, type CorePlaces } from './core.js';
import { Places } from './places.js';

/** Both are in the order of the core's enums. */
const CHANGE_KINDS = ['changed', 'added', 'removed', 'moved', 'renamed'] as const;
const CONSEQUENCE_KINDS = ['rewired', 'derived'] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];

interface Paths {
  /** Null when only the other side has the thing. */
  readonly lhs: Path | null;
  readonly rhs: Path | null;
}

/** A statement that differs only because of a change elsewhere. */
export interface Consequence extends Paths {
  /** It reads another variable, or has another inferred type. */
  readonly kind: (typeof CONSEQUENCE_KINDS)[number];
  readonly reason: string;
}

/** One edit. */
export interface Change extends Paths {
  readonly kind: ChangeKind;
  /** The module function that holds it, by its left name if it has one. */
  readonly function: string | null;
  readonly reason: string;
  /** TVMScript would not show it. */
  readonly hidden: boolean;
  readonly consequences: readonly Consequence[];
}

/** Two stretches that were too unlike to align, so that their statements were paired by position. */
export interface CoarseRegion extends Paths {
  readonly function: string | null;
}

export interface Diff {
  readonly equal: boolean;
  /** The two sides were compared as TVMScript, not as IR. */
  readonly approximate: boolean;
  /** In reading order. Empty exactly when `equal`. */
  readonly changes: readonly Change[];
  readonly coarse: readonly CoarseRegion[];
}

export function diffFromCore({ lhs: a, rhs: b, approximate }: CommonForm, found: CoreDiff): Diff {
  const [left, right] = [new Places(a, found.lhsPlaces), new Places(b, found.rhsPlaces)];
  const paths = ({ lhs, rhs }: CorePlaces): Paths => ({
    lhs: left.path(lhs, right.lastKey(rhs)),
    rhs: right.path(rhs, left.lastKey(lhs)),
  });
  const nameOf = (index: number | undefined): string | null => {
    const pair = index === undefined ? undefined : found.functions[index];
    return pair?.lhsName ?? pair?.rhsName ?? null;
  };
  return {
    equal: found.changes.length === 0,
    approximate,
    changes: found.changes.map((change) => ({
      kind: CHANGE_KINDS[change.kind],
      function: nameOf(change.function),
      ...paths(change),
      reason: change.reason,
      hidden: change.hidden,
      consequences: change.consequences.map((consequence) => ({
        kind: CONSEQUENCE_KINDS[consequence.kind],
        ...paths(consequence),
        reason: consequence.reason,
      })),
    })),
    coarse: found.coarse.map((region) => ({ function: nameOf(region.function), ...paths(region) })),
  };
}

/** Every difference, one change an edit. `mapFreeVars` and `mapKeyVars` are on by default. */
export function diff(a: Value, b: Value, options?: CompareOptions): Diff {
  const form = commonForm(a, b);
  return diffFromCore(form, coreDiff(form.lhs, form.rhs, options, false));
}
