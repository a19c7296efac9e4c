// Follows functions from name to name.
import type { FunctionView } from '../diff/view.js';
import type { FunctionChange } from './types.js';

/** A change that has no history yet. */
export type Finding = Omit<FunctionChange, 'history'>;

function kindOf({ lhsName, rhsName }: FunctionView): FunctionChange['kind'] {
  if (lhsName === rhsName) return 'changed';
  if (lhsName === null) return 'added';
  return rhsName === null ? 'removed' : 'renamed';
}

export function findingsIn(pairs: readonly FunctionView[]): Finding[] {
  return pairs
    .filter(({ changes }) => changes.length > 0)
    .map((pair) => ({
      kind: kindOf(pair),
      lhsName: pair.lhsName,
      rhsName: pair.rhsName,
      edits: pair.changes.filter(({ change }) => change.kind !== 'renamed').length,
    }));
}

export class Histories {
  readonly all: { names: string[]; initial: boolean }[] = [];
  /** A removed function stays here, so that it resumes its history if it comes back. */
  readonly #byName = new Map<string | null, number>();

  constructor(initialNames: Iterable<string>) {
    for (const name of initialNames) this.#find(name, true);
  }

  #find(name: string | null, initial = false): number {
    let history = this.#byName.get(name);
    if (history === undefined) {
      history = this.all.push({ names: name === null ? [] : [name], initial }) - 1;
      this.#byName.set(name, history);
    }
    return history;
  }

  record(findings: readonly Finding[]): FunctionChange[] {
    // In rounds, because a pass may swap two names, or give a freed one to a new function.
    const known = findings.map(({ kind, lhsName }) =>
      kind === 'added' ? undefined : this.#find(lhsName),
    );
    const renamed = [...findings.entries()].filter(([, { kind }]) => kind === 'renamed');
    for (const [, { lhsName }] of renamed) this.#byName.delete(lhsName);
    for (const [i, { rhsName }] of renamed) {
      this.#byName.set(rhsName, known[i]!);
      this.all[known[i]!].names.push(rhsName!);
    }
    return findings.map((found, i) => ({
      history: known[i] ?? this.#find(found.rhsName),
      ...found,
    }));
  }
}
