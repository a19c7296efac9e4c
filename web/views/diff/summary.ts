// In the worker: the rewrites and their changes, without any text.
import type { ChangeKind, Consequence, LocatedChange, Rewrite } from 'irlens';
import type { Context } from '../../worker/context.js';
import { formOf, viewOf } from '../../worker/roots.js';

export interface ChangeSummary {
  /** Names it within its function, whatever other changes there are. */
  readonly key: string;
  /** Its function's position in `DiffSummary.functions`. */
  readonly pair: number;
  /** Its position among that function's changes. */
  readonly position: number;
  /** Its position in `DiffSummary.rewrites`. */
  readonly rewrite: number;
  readonly kind: ChangeKind;
  readonly label: string | null;
  readonly reason: string;
  readonly hidden: boolean;
  /** The explicit text shows it. */
  readonly needsExplicit: boolean;
  readonly consequences: readonly Pick<Consequence, 'kind' | 'reason'>[];
}

export interface PairSummary {
  readonly names: readonly [lhs: string | null, rhs: string | null];
  readonly changeCount: number;
  readonly isCoarse: boolean;
}

export interface DiffSummary {
  readonly approximate: boolean;
  /** What an approximate comparison left out. */
  readonly notCompared: readonly string[];
  readonly functions: readonly PairSummary[];
  readonly rewrites: readonly Pick<Rewrite, 'kind' | 'summary'>[];
  /** Grouped by function. */
  readonly changes: readonly ChangeSummary[];
}

/** Its line on each side that has it, and a digest of its reason. */
function keyOf({ lhs, rhs, change }: LocatedChange): string {
  let digest = 0;
  for (const letter of change.reason) digest = (digest * 31 + letter.charCodeAt(0)) % 36 ** 3;
  const lines = [lhs, rhs].map((site) => (site?.lines.length ? site.line + 1 : ''));
  return [...lines, digest.toString(36)].join('-');
}

/** The position in `rewrites` of each change's own. */
export function rewriteOfEach(context: Context) {
  return context.memo('rewriteOfEach', () => {
    const { diff, rewrites } = viewOf(context);
    return new Map(
      rewrites.flatMap(({ changes }, at) => changes.map((i) => [diff.changes[i], at])),
    );
  });
}

export function summaryOf(context: Context): DiffSummary {
  const { diff, functions, rewrites } = viewOf(context);
  const { approximate, notCompared } = formOf(context);
  const coarse = new Set(diff.coarse.map((region) => region.function));
  return {
    approximate,
    notCompared: approximate ? notCompared : [],
    functions: functions.map(({ lhsName, rhsName, changes }) => ({
      names: [lhsName, rhsName],
      changeCount: changes.length,
      isCoarse: coarse.has(lhsName ?? rhsName),
    })),
    rewrites: rewrites.map(({ kind, summary }) => ({ kind, summary })),
    changes: functions.flatMap(({ changes }, pair) => {
      const counts = new Map<string, number>();
      return changes.map((located, position) => {
        const { change, label, explicit } = located;
        const key = keyOf(located);
        const nth = (counts.get(key) ?? 0) + 1;
        counts.set(key, nth);
        return {
          key: nth > 1 ? `${key}-${nth}` : key,
          pair,
          position,
          rewrite: rewriteOfEach(context).get(change)!,
          kind: change.kind,
          label,
          reason: change.reason,
          hidden: change.hidden,
          needsExplicit: explicit !== null,
          consequences: change.consequences.map(({ kind, reason }) => ({ kind, reason })),
        };
      });
    }),
  };
}
