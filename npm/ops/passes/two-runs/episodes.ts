// Follows each function's differences between two runs, to tell those that last from the rest.
import type { FunctionDivergence } from './types.js';

/** A function by its name. Null is all that lies outside functions. */
export type Key = string | null;

/** One that is set aside, as the host's code is while the kernels are built, is still in use. */
export type Fate = 'set aside' | 'removed' | { readonly renamedTo: string };

/** What one step shows. */
export interface Observation {
  readonly differences: ReadonlyMap<Key, { readonly orderOnly: boolean }>;
  /** The functions that either run has here. */
  readonly names: ReadonlySet<string>;
  /** What became of a function of the step before that neither run has here. */
  fateOf(name: string): Fate;
}

/** A stretch of steps over which one function differs. */
interface Episode {
  readonly names: Set<string>;
  readonly start: number;
  /** Since when it has differed in more than order. */
  firmSince?: number;
  /** The functions of the module in which it last differed. */
  company: ReadonlySet<string>;
  /** Neither run shows it at present, but it may come back. */
  absence?: 'set aside' | 'removed';
  end?: number;
  /** The difference may live on in these, into which its code was fused, inlined or extracted. */
  heirs: readonly Episode[];
}

const beginningOf = (episode: Episode) => episode.firmSince ?? episode.start;

export class Episodes {
  readonly #all: Episode[] = [];
  /** Of the functions that differed when they were last shown. */
  readonly #open = new Map<Key, Episode>();
  #earlierNames: ReadonlySet<string> = new Set();

  observe(step: number, seen: Observation): void {
    const { agreeing, removed } = this.#settleOthers(step, seen);
    const differing: Episode[] = [];
    const created: Episode[] = [];
    for (const [key, { orderOnly }] of seen.differences) {
      let episode = this.#open.get(key);
      if (!episode) {
        episode = { names: new Set(), start: step, company: seen.names, heirs: [] };
        this.#all.push(episode);
        this.#open.set(key, episode);
        if (key !== null && !this.#earlierNames.has(key)) created.push(episode);
      }
      if (key !== null) episode.names.add(key);
      episode.firmSince = orderOnly ? undefined : (episode.firmSince ?? step);
      Object.assign(episode, { company: seen.names, absence: undefined, end: undefined });
      differing.push(episode);
    }
    for (const episode of agreeing) episode.heirs = created;
    for (const episode of removed) {
      episode.heirs = differing.filter((heir) => beginningOf(heir) >= beginningOf(episode));
    }
    this.#earlierNames = seen.names;
  }

  /** Deals with the functions that differed, and are not among this step's differences. */
  #settleOthers(step: number, seen: Observation) {
    const [agreeing, removed]: Episode[][] = [[], []];
    for (const [key, episode] of [...this.#open]) {
      if (seen.differences.has(key)) continue;
      const { company } = episode;
      const isShown =
        key === null
          ? company.size === 0 || [...company].some((name) => seen.names.has(name))
          : seen.names.has(key);
      if (isShown) {
        this.#open.delete(key);
        if (episode.absence === 'removed') continue;
        episode.end = step;
        agreeing.push(episode);
      } else if (episode.absence === undefined) {
        const fate = key === null ? 'set aside' : seen.fateOf(key);
        const name = typeof fate === 'string' ? undefined : fate.renamedTo;
        if (name !== undefined && seen.differences.has(name) && !this.#open.has(name)) {
          this.#open.delete(key);
          this.#open.set(name, episode);
        } else if (fate === 'set aside') {
          episode.absence = fate;
        } else {
          episode.absence = 'removed';
          episode.end = step;
          removed.push(episode);
        }
      }
    }
    return { agreeing, removed };
  }

  /** Earliest first. */
  outcomes(): FunctionDivergence[] {
    const lasting = new Set<Episode>();
    // An heir ends after the episode that it inherits from, so it is settled first.
    const endOf = ({ end }: Episode) => end ?? Number.MAX_SAFE_INTEGER;
    for (const episode of [...this.#all].sort((a, b) => endOf(b) - endOf(a))) {
      const carriesOn = (heir: Episode) =>
        lasting.has(heir) && (heir.firmSince !== undefined || episode.firmSince === undefined);
      if (episode.end === undefined || episode.heirs.some(carriesOn)) lasting.add(episode);
    }
    return this.#all
      .map((episode) => ({
        names: [...episode.names],
        step: lasting.has(episode) ? beginningOf(episode) : episode.start,
        orderOnly: episode.firmSince === undefined,
        until: lasting.has(episode) ? null : episode.end!,
      }))
      .sort((a, b) => a.step - b.step);
  }
}
