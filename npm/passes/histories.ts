// Follows functions from name to name.
import type { FunctionView } from '../diff/view.js';
import type { FunctionChange } from './types.js';

function kindOf({ lhsName, rhsName }: FunctionView): FunctionChange['kind'] {
  if (lhsName === rhsName) return 'changed';
  if (lhsName === null) return 'added';
  return rhsName === null ? 'removed' : 'renamed';
}

export class Histories {
  readonly all: { names: string[]; initial: boolean }[] = [];
  /** A removed function stays here, so that it resumes its history if it comes back. */
  readonly #byName = new Map<string | null, number>();

  start(names: Iterable<string>): void {
    for (const name of names) this.#find(name, true);
  }

  #find(name: string | null, initial = false): number {
    let history = this.#byName.get(name);
    if (history === undefined) {
      history = this.all.push({ names: name === null ? [] : [name], initial }) - 1;
      this.#byName.set(name, history);
    }
    return history;
  }

  record(pairs: readonly FunctionView[]): FunctionChange[] {
    const changed = pairs.filter(({ changes }) => changes.length > 0);
    // In three rounds, because a pass may swap two names, or give a freed one to a new function.
    const known = changed.map((pair) =>
      kindOf(pair) === 'added' ? undefined : this.#find(pair.lhsName),
    );
    const renamed = [...changed.entries()].filter(([, pair]) => kindOf(pair) === 'renamed');
    for (const [, { lhsName }] of renamed) this.#byName.delete(lhsName);
    for (const [i, { rhsName }] of renamed) {
      this.#byName.set(rhsName, known[i]!);
      this.all[known[i]!].names.push(rhsName!);
    }
    return changed.map((pair, i) => ({
      history: known[i] ?? this.#find(pair.rhsName),
      kind: kindOf(pair),
      lhsName: pair.lhsName,
      rhsName: pair.rhsName,
      edits: pair.changes.filter(({ change }) => change.kind !== 'renamed').length,
    }));
  }
}
