import type { CoreRewrite } from './core.js';
import type { Change } from './diff.js';

/** What a rewrite did. More kinds may come. */
export type RewriteKind =
  | 'edit'
  | 'add'
  | 'remove'
  | 'rename'
  | 'move'
  | 'wrap'
  | 'unwrap'
  | 'split'
  | 'fuse'
  | 'reorder'
  | 'unroll'
  | 'extract'
  | 'inline';

/** In the order of the core's enum. */
const KINDS: readonly RewriteKind[] = [
  'edit',
  'add',
  'remove',
  'rename',
  'move',
  'wrap',
  'unwrap',
  'split',
  'fuse',
  'reorder',
  'unroll',
  'extract',
  'inline',
];

/** Where a rewrite was made, as the first of its changes there gives it. */
export type RewritePlace = Pick<Change, 'function' | 'lhs' | 'rhs'>;

/** One thing that was done to a program, in any number of places. */
export interface Rewrite {
  readonly kind: RewriteKind;
  /** The line that heads it when it is printed. */
  readonly summary: string;
  readonly places: readonly RewritePlace[];
  /** Indices into the changes of `diff`. Each change belongs to exactly one rewrite. */
  readonly changes: readonly number[];
}

/** What happened between two values, in a few rewrites. */
export interface Explanation {
  readonly equal: boolean;
  /** The two sides were compared as text, not as IR. */
  readonly approximate: boolean;
  /** Those with the most changes first. Empty exactly when `equal`. */
  readonly rewrites: readonly Rewrite[];
}

export function placeOf({ function: name, lhs, rhs }: Change): RewritePlace {
  return { function: name, lhs, rhs };
}

export function rewriteFromCore(found: CoreRewrite, changes: readonly Change[]): Rewrite {
  return {
    kind: KINDS[found.kind],
    summary: found.summary,
    places: found.places.map((index) => placeOf(changes[index])),
    changes: found.changes,
  };
}
