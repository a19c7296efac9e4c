// In the worker: the two ends of each move, split and extraction in one function, and of any other
// change whose two sides do not share a row.
import type { ChangeKind, RewriteKind } from 'irlens';
import type { RowLink } from '../../components/code/Links.js';

const LINKED: readonly RewriteKind[] = [
  'move',
  'split',
  'fuse',
  'reorder',
  'unroll',
  'extract',
  'inline',
];

export interface Placed {
  readonly kind: ChangeKind;
  readonly rewrite: { readonly kind: RewriteKind };
  /** On each side: the rows of the change itself or, failing those, of its consequences. */
  readonly rows: readonly (readonly number[])[];
}

/** One for each change. What has only one end borrows the other from its rewrite's nearest change. */
export function linksOf(changes: readonly Placed[]): (RowLink | undefined)[] {
  const nearest = [0, 1].map((side) => {
    const found: (readonly number[] | undefined)[] = [];
    for (const order of [[...changes.keys()], [...changes.keys()].reverse()]) {
      const latest = new Map<object, readonly number[]>();
      for (const i of order) {
        const { rewrite, rows } = changes[i];
        if (rows[side].length > 0) latest.set(rewrite, rows[side]);
        found[i] ??= latest.get(rewrite);
      }
    }
    return found;
  });
  return changes.map(({ kind, rewrite, rows }, i) => {
    const standsApart =
      kind === 'changed' && rows.every(({ length }) => length > 0) && rows[0][0] !== rows[1][0];
    const [left, right] = [nearest[0][i], nearest[1][i]];
    if (!left || !right || !(kind === 'moved' || standsApart || LINKED.includes(rewrite.kind)))
      return undefined;
    const extent = (rows: readonly number[]) => [rows[0], rows[rows.length - 1]] as const;
    return [extent(left), extent(right)];
  });
}
