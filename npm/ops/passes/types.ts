import type { Rewrite } from '../diff/rewrites.js';

/** What one pass did to one function. */
export interface FunctionChange {
  /** Its place in the trace's `functions`. */
  readonly history: number;
  readonly kind: 'changed' | 'added' | 'removed' | 'renamed';
  /** Null where the function is absent. Both are null for what lies outside functions. */
  readonly lhsName: string | null;
  readonly rhsName: string | null;
  /** How many edits `diff` finds in it, a change of name aside. */
  readonly edits: number;
}

/** One of the rewrites that `explain` finds in a pass. */
export interface PassRewrite extends Pick<Rewrite, 'kind' | 'summary'> {
  /** Those in which it was made, as a change names them. */
  readonly functions: readonly (string | null)[];
}

/** One dump, and how it differs from the one before it. */
export interface PassStep {
  readonly pass: string;
  readonly file: string;
  /** It is the pass's input, so what differs happened between two passes. */
  readonly before: boolean;
  /** How many passes were running around it, as far as the trace shows. */
  readonly depth: number;
  /** It changed something, but the pass around it kept none of that, so it lists no changes. */
  readonly discarded: boolean;
  /** The log says that the pass failed. */
  readonly failed: boolean;
  /** The file it was compared with; null for the first, and for the first of a function alone. */
  readonly base: string | null;
  /** Stages since `base` could not be read, so the changes may be theirs. */
  readonly afterGap: boolean;
  readonly approximate: boolean;
  /** Empty for the first dump, and for a pass that changed nothing. */
  readonly changes: readonly FunctionChange[];
  /** Those with the most changes first. */
  readonly rewrites: readonly PassRewrite[];
}

/** One function, through all its names. */
export interface FunctionHistory {
  /** In order of use. Empty for what lies outside functions. */
  readonly names: readonly string[];
  /** The first dump has it. */
  readonly initial: boolean;
}

/** A dump that a trace had to leave out, and why. */
export interface UnreadableFile {
  readonly file: string;
  readonly message: string;
  /** Another form of the same stage that was read in its place. */
  readonly replacement: string | null;
}

/** Plain data, which holds no dump. */
export interface PassTrace {
  readonly steps: readonly PassStep[];
  readonly functions: readonly FunctionHistory[];
  /** What the approximate steps left out. */
  readonly notCompared: readonly string[];
  readonly unreadable: readonly UnreadableFile[];
  /** Reasons to doubt the trace, such as two files with one number. */
  readonly warnings: readonly string[];
  /** The dumps that show only a part of the module, as those of MLIR's nested passes do. */
  readonly parts: readonly string[];
}
