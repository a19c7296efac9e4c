// In the worker: the list of changes, without any text.
import type { ChangeKind, Consequence, DiffView } from 'irlens';

export interface ChangeSummary {
  /** Its function's position in `DiffSummary.functions`. */
  readonly pair: number;
  /** Its position among that function's changes. */
  readonly position: number;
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
  readonly functions: readonly PairSummary[];
  /** Grouped by function. */
  readonly changes: readonly ChangeSummary[];
}

export function summaryOf({ diff, functions }: DiffView): DiffSummary {
  const coarse = new Set(diff.coarse.map((region) => region.function));
  return {
    approximate: diff.approximate,
    functions: functions.map(({ lhsName, rhsName, changes }) => ({
      names: [lhsName, rhsName],
      changeCount: changes.length,
      isCoarse: coarse.has(lhsName ?? rhsName),
    })),
    changes: functions.flatMap(({ changes }, pair) =>
      changes.map(({ change, label, explicit }, position) => ({
        pair,
        position,
        kind: change.kind,
        label,
        reason: change.reason,
        hidden: change.hidden,
        needsExplicit: explicit !== null,
        consequences: change.consequences.map(({ kind, reason }) => ({ kind, reason })),
      })),
    ),
  };
}
