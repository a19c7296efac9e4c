import type { Path } from '../../base/path.js';
import type { Value } from '../../base/value.js';
import type { CompareOptions } from '../../codec/options.js';
import { type CommonForm, commonForm } from './common-form.js';
import { Comparison, type CoreDiff, type CorePlaces } from './core.js';
import { Places } from './places.js';

/** What an edit did to the thing that it is about. */
export type ChangeKind = 'changed' | 'added' | 'removed' | 'moved' | 'renamed';

/** Both are in the order of the core's enums. */
export const CHANGE_KINDS: readonly ChangeKind[] = [
  'changed',
  'added',
  'removed',
  'moved',
  'renamed',
];
const CONSEQUENCE_KINDS: readonly Consequence['kind'][] = ['rewired', 'derived'];

interface Paths {
  /** Null when only the other side has the thing. */
  readonly lhs: Path | null;
  readonly rhs: Path | null;
}

/** A statement that differs only because of a change elsewhere. */
export interface Consequence extends Paths {
  /** It reads another variable, or has another inferred type. */
  readonly kind: 'rewired' | 'derived';
  readonly reason: string;
}

/** One edit, such as a changed constant or an added statement. */
export interface Change extends Paths {
  readonly kind: ChangeKind;
  /** The module function that holds it, by its left name if it has one. */
  readonly function: string | null;
  readonly reason: string;
  /** TVMScript would not show it. For two nodes, it is worked out when first read. */
  readonly hidden: boolean;
  readonly consequences: readonly Consequence[];
}

/** Two stretches that were too unlike to align, so that their statements were paired by position. */
export interface CoarseRegion extends Paths {
  readonly function: string | null;
}

/** Every difference between two values. */
export interface Diff {
  readonly equal: boolean;
  /** Some of the two sides was left out, as when they are compared as TVMScript. */
  readonly approximate: boolean;
  /** What was left out, if `approximate`. It is worked out when first read. */
  readonly notCompared?: readonly string[];
  /** In reading order. Empty exactly when `equal`. */
  readonly changes: readonly Change[];
  readonly coarse: readonly CoarseRegion[];
}

export function diffFromCore(
  form: CommonForm,
  found: CoreDiff,
  hidden: readonly boolean[] = [],
): Diff {
  const [left, right] = [
    new Places(form.lhs, found.lhsPlaces),
    new Places(form.rhs, found.rhsPlaces),
  ];
  const paths = ({ lhs, rhs }: CorePlaces): Paths => ({
    lhs: left.path(lhs, right.lastKey(rhs)),
    rhs: right.path(rhs, left.lastKey(lhs)),
  });
  const nameOf = (index: number): string | null =>
    found.functions[index].lhsName ?? found.functions[index].rhsName ?? null;
  // Before those of any consequence, so that these are the ones that JSON gives whole.
  const changePaths = found.changes.map(paths);
  const result: Diff = {
    equal: found.changes.length === 0,
    approximate: form.approximate,
    changes: found.changes.map((change, i) => ({
      kind: CHANGE_KINDS[change.kind],
      function: nameOf(change.function),
      ...changePaths[i],
      reason: change.reason,
      hidden: hidden[i],
      consequences: change.consequences.map((consequence) => ({
        kind: CONSEQUENCE_KINDS[consequence.kind],
        ...paths(consequence),
        reason: consequence.reason,
      })),
    })),
    coarse: found.coarse.map((region) => ({ function: nameOf(region.function), ...paths(region) })),
  };
  if (!form.approximate) return result;
  return Object.defineProperty(result, 'notCompared', {
    enumerable: true,
    get: () => form.notCompared,
  });
}

const INSPECT = Symbol.for('nodejs.util.inspect.custom');

/** Makes a console show the value of a getter. */
function plainCopy(this: Change): Change {
  return { ...this };
}

/** Every difference, one change an edit. `mapFreeVars` and `mapKeyVars` are on by default. */
export function diff(left: Value, right: Value, options?: CompareOptions): Diff {
  const form = commonForm(left, right);
  const comparison = new Comparison(form.lhs, form.rhs, options);
  const found = comparison.changes();
  const result = diffFromCore(form, found, found.hidden);
  if (found.hidden) return result;
  // It takes printing every changed function, which costs more than the diff does.
  let hidden: boolean[] | undefined;
  result.changes.forEach((change, i) => {
    Object.defineProperties(change, {
      hidden: { enumerable: true, get: () => (hidden ??= comparison.hidden())[i] },
      [INSPECT]: { value: plainCopy },
    });
  });
  return result;
}
