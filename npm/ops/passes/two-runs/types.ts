import type { Value } from '../../../base/value.js';
import type { Stage } from '../stages.js';
import type { UnreadableFile } from '../types.js';

/** One run of a compiler, as `tracePasses` takes it. */
export interface TraceSource {
  /** The names in its folder, in any order, or its stages, in order. */
  readonly files: readonly string[] | readonly Stage[];
  readonly load: (file: string) => Value | Promise<Value>;
}

/** A point at which the two runs were compared. */
export interface ComparedStep {
  readonly pass: string;
  /** It is the pass's input, so what differs came from outside the passes. */
  readonly before: boolean;
  /** The run that has this pass, if only one does. The other stands at its latest dump. */
  readonly only: 'left' | 'right' | null;
  readonly left: string;
  readonly right: string;
  /** Stages since the step before could not be compared, so what differs may be theirs. */
  readonly afterGap: boolean;
}

/** A stretch of steps over which one function differs between the runs. */
export interface FunctionDivergence {
  /** Every name that it had meanwhile. Empty for what lies outside functions. */
  readonly names: readonly string[];
  /** The place in `steps` at which it began. */
  readonly step: number;
  readonly orderOnly: boolean;
  /** The place in `steps` at which it vanished; null if it lasts. */
  readonly until: number | null;
}

/** The first pass after which some function differs and never agrees again. */
export interface Divergence {
  readonly pass: string;
  /** Empty if the runs differ only outside functions. */
  readonly functions: readonly string[];
  /** They differ only by moved statements, and no later pass brings another difference. */
  readonly orderOnly: boolean;
}

/** How two runs differ. It is plain data, which holds no dump. */
export interface TraceComparison {
  readonly divergence: Divergence | null;
  /** The place of the divergence in `steps`. */
  readonly step: number | null;
  readonly steps: readonly ComparedStep[];
  /** The differences that last, earliest first. */
  readonly lasting: readonly FunctionDivergence[];
  /** Those that vanish, or whose function is dropped as unused, earliest first. */
  readonly vanished: readonly FunctionDivergence[];
  readonly approximate: boolean;
  /** What the approximate steps left out. */
  readonly notCompared: readonly string[];
  readonly unreadable: Readonly<Record<'left' | 'right', readonly UnreadableFile[]>>;
  readonly warnings: Readonly<Record<'left' | 'right', readonly string[]>>;
}
