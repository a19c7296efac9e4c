// Places in printed text. Lines count from 0, and columns are indices into a line's string.

/** Some tokens on one line. */
export interface Mark {
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

/** Where a change is in the text of one side. */
export interface Site {
  /** The statement's own lines, in order. Empty on the side that lacks it. */
  readonly lines: readonly number[];
  /** Its first line or, on the side that lacks it, the line that it would come before. */
  readonly line: number;
  /** The tokens that differ, in order. */
  readonly marks: readonly Mark[];
}

/** Where a change is in the text of each side. */
export interface Sites {
  /** Null when that side has no such function. */
  readonly lhs: Site | null;
  readonly rhs: Site | null;
}

/** The name of a variable in the text. */
export interface VariableMark extends Mark {
  /** The same for each name of one variable, and for those of its partner on the other side. */
  readonly id: number;
}
