// A diff as the core reports it; see bindings/diff.cc and bindings/report.cc.
import type { Value } from '../../base/value.js';
import { type Encoder, withEncoder } from '../../codec/encoder.js';
import { type CompareOptions, encodeOptions, pairingFreeVars } from '../../codec/options.js';
import { isNode, stateOf } from '../../model/node.js';
import type { Lease } from '../../wasm/arena.js';
import { runtime } from '../../wasm/runtime.js';
import type { Mark, Site, Sites, VariableMark } from './site.js';

/** Numbers in the two tables of places. */
export interface CorePlaces {
  lhs?: number;
  rhs?: number;
}

interface CoreEdit extends CorePlaces {
  kind: number;
  reason: string;
}

export interface CoreDiff {
  changes: (CoreEdit & { function: number; consequences: CoreEdit[] })[];
  /** The first stands for the two roots, and has no names. */
  functions: { lhsName?: string; rhsName?: string }[];
  coarse: (CorePlaces & { function: number })[];
  /** The parent, step kind and position of each place after the root. */
  lhsPlaces: number[];
  rhsPlaces: number[];
}

/** The text of two functions. A side that lacks the function has none. */
export interface CoreText {
  lhs?: string;
  rhs?: string;
  firstLines: [lhs: number, rhs: number];
  /** For each row: its left line or -1, its right line or -1, and 1 if they differ. */
  rows: number[];
}

export interface CoreSideBySide extends CoreText {
  lhsVariables: VariableMark[];
  rhsVariables: VariableMark[];
}

/** See src/report/hunks.h. */
export interface CoreHunk extends Record<'lhs' | 'rhs', Pick<Site, 'lines' | 'marks'>> {
  function: number;
  explicit?: true;
  isMoved?: true;
  changes: number[];
  cause: number;
  side: 'lhs' | 'rhs';
  /** Absent for a whole function. */
  extent?: [first: number, last: number];
  whereabouts?: string;
  notes: string[];
}

/** See src/diff/rewrites/tabulate.h. */
export interface CoreFold {
  values: string[];
  hunks: number[];
  counters: number[];
}

/** See src/report/explanation.h. */
export interface CoreForm {
  hunk: number;
  isException: boolean;
  isResult: boolean;
  holes: (Mark & { hole: number })[];
  replacements: [from: string, to: string][];
  folds: CoreFold[];
}

export interface CoreRewrite {
  kind: number;
  summary: string;
  changes: number[];
  places: number[];
  forms: CoreForm[];
  notes: { text: string; hunks: number[] }[];
}

export interface CoreExplanation extends CoreDiff {
  /** One for each change. */
  located: { hidden: boolean; label?: string; sites: Sites; explicitSites?: Sites }[];
  /** Those of the functions that changed. */
  texts: (CoreText & { function: number; explicit: boolean })[];
  hunks: CoreHunk[];
  rewrites: CoreRewrite[];
}

/** How much to work out; see bindings/diff.cc. */
const Detail = { changes: 0, functions: 1, explanation: 2 } as const;

/** The comparison whose result the core still holds, for as long as `lease` is live. */
let held: { id: symbol; lease: Lease } | undefined;

/** Two values and their options. A later question reuses the core's result, or compares again. */
export class Comparison {
  readonly #id = Symbol();
  readonly #options: CompareOptions | undefined;
  /** Plain values may be edited, and the core drops them after each call. */
  readonly isStable: boolean;

  constructor(
    readonly lhs: Value,
    readonly rhs: Value,
    options: CompareOptions | undefined,
  ) {
    const attrs: unknown = options?.ignoreAttrs;
    this.#options = Array.isArray(attrs) ? { ...options, ignoreAttrs: attrs.slice() } : options;
    this.#options = pairingFreeVars(this.#options);
    this.isStable = [lhs, rhs].every((side) => isNode(side) && !stateOf(side).isVolatile);
  }

  /** Unless the values are stable, it says at once which changes are hidden. */
  changes(): CoreDiff & { hidden?: boolean[] } {
    return this.#using((encoder) => {
      const found = this.#run<CoreDiff>(encoder, Detail.changes);
      return this.isStable ? found : { ...found, hidden: hiddenInLastDiff() };
    });
  }

  explanation(): CoreExplanation {
    return this.#using((encoder) => this.#run(encoder, Detail.explanation));
  }

  hidden(): boolean[] {
    return this.#asking(hiddenInLastDiff);
  }

  sideBySide(pair: number, explicit: boolean): CoreSideBySide {
    return this.#asking(() => {
      runtime().core.sideBySideInLastDiff(pair, explicit);
      return runtime().outputJson();
    });
  }

  #using<T>(work: (encoder: Encoder) => T): T {
    return withEncoder([this.lhs, this.rhs], work);
  }

  #asking<T>(question: () => T): T {
    return this.#using((encoder) => {
      const isHeld = this.isStable && held?.id === this.#id && held.lease.live;
      if (!isHeld) this.#run(encoder, Detail.functions);
      return question();
    });
  }

  #run<T>(encoder: Encoder, detail: number): T {
    // An edit in a shared container is one change, however small the container.
    encoder.keepsAllSharing = true;
    const [lhs, rhs] = [encoder.encode(this.lhs), encoder.encode(this.rhs)];
    const options = encodeOptions(encoder, this.#options);
    held = undefined;
    runtime().core.diff(lhs, rhs, ...options, detail);
    const found = runtime().outputJson<T>();
    held = { id: this.#id, lease: encoder.arena.lease };
    return found;
  }
}

function hiddenInLastDiff(): boolean[] {
  return runtime().json(runtime().core.hiddenInLastDiff());
}
