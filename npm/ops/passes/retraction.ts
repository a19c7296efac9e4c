// Whether a pass threw away what the passes inside it made.
import type { Finding } from './histories.js';

type Names = Pick<Finding, 'lhsName' | 'rhsName'>;

/** Null is all that lies outside functions. */
const namesOf = ({ lhsName, rhsName }: Names) => [lhsName ?? rhsName, rhsName ?? lhsName];

function editsByName(findings: readonly Finding[]): Map<string | null, number> {
  const edits = new Map<string | null, number>();
  for (const finding of findings) {
    for (const name of new Set(namesOf(finding))) {
      edits.set(name, (edits.get(name) ?? 0) + Math.max(finding.edits, 1));
    }
  }
  return edits;
}

/**
 * Inner passes took the module from X to Y, and the outer pass then made Z. `inner` is what they
 * changed, `fromInner` is Y against Z, and `direct` is X against Z.
 */
export function judgeInnerWork(
  inner: readonly Finding[],
  fromInner: readonly Finding[],
  direct: readonly Finding[],
) {
  const [made, viaInner, withoutInner] = [inner, fromInner, direct].map(editsByName);
  /** The function is in Z as it was in X. */
  const isRestored = (finding: Names) =>
    namesOf(finding).every((name) => !withoutInner.has(name) && viaInner.has(name));
  // To get from Y to Z takes undoing each inner edit, and then making the outer pass's own.
  const isUndone = ([name, edits]: [string | null, number]) =>
    !withoutInner.has(name) || edits + withoutInner.get(name)! <= (viaInner.get(name) ?? 0);
  return { isRestored, isAllDiscarded: [...made].every(isUndone) };
}
