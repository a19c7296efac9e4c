// The list of a diff as a tree: rewrites, then functions, then changes.
import { matches } from '../../components/SearchBox.js';
import { titleOf } from './selection.js';
import type { ChangeSummary, DiffSummary } from './summary.js';

export interface Group {
  readonly kind: 'rewrite' | 'function';
  readonly id: string;
  readonly title: string;
  readonly level: number;
  /** All that lie below it, in order. */
  readonly changes: readonly ChangeSummary[];
  /** Its functions, if it is a rewrite that was made in several. */
  readonly groups?: readonly Group[];
}

export interface Leaf {
  readonly kind: 'change' | 'consequence';
  readonly level: number;
  readonly change: ChangeSummary;
  /** -1 for the change itself. */
  readonly consequence: number;
}

export type Row = (Group & { readonly isOpen: boolean }) | Leaf;

function groupedBy(changes: readonly ChangeSummary[], field: 'pair' | 'rewrite') {
  const groups = new Map<number, ChangeSummary[]>();
  for (const change of changes) {
    if (!groups.has(change[field])) groups.set(change[field], []);
    groups.get(change[field])!.push(change);
  }
  return [...groups].sort(([a], [b]) => a - b);
}

/** The changes that `filter` finds, by their rewrite, function, label or reason. */
export function outlineOf(summary: DiffSummary, byFunction: boolean, filter = ''): Group[] {
  const titles = summary.functions.map(titleOf);
  const found = summary.changes.filter(({ pair, rewrite, label, reason }) =>
    [titles[pair], summary.rewrites[rewrite].summary, label ?? '', reason].some((text) =>
      matches(text, filter),
    ),
  );
  const functionsIn = (all: readonly ChangeSummary[], parent: string, level: number) =>
    groupedBy(all, 'pair').map(([pair, changes]): Group => {
      return { kind: 'function', id: `${parent}/${pair}`, title: titles[pair], level, changes };
    });
  if (byFunction) return functionsIn(found, '', 1);
  return groupedBy(found, 'rewrite').map(([rewrite, changes]) => {
    const [id, title] = [String(rewrite), summary.rewrites[rewrite].summary];
    const groups = functionsIn(changes, id, 2);
    return { kind: 'rewrite', id, title, level: 1, changes, ...(groups.length > 1 && { groups }) };
  });
}

/** Only the chosen change lists its consequences. */
export function rowsOf(
  outline: readonly Group[],
  isOpen: (group: Group) => boolean,
  chosen: ChangeSummary | undefined,
): Row[] {
  const leavesOf = ({ changes, level }: Group) =>
    changes.flatMap((change): Leaf[] => [
      { kind: 'change', level: level + 1, change, consequence: -1 },
      ...(change === chosen ? change.consequences : []).map((_, consequence): Leaf => ({
        kind: 'consequence',
        level: level + 2,
        change,
        consequence,
      })),
    ]);
  const unfold = (group: Group): Row[] =>
    isOpen(group)
      ? [{ ...group, isOpen: true }, ...(group.groups?.flatMap(unfold) ?? leavesOf(group))]
      : [{ ...group, isOpen: false }];
  return outline.flatMap(unfold);
}
