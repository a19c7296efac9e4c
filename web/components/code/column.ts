// A text as a pane shows it.
import type { LineRange, Listing, Range } from '../../protocol/listing.js';

/** `follows` is a line that differs without being a change itself. */
export type Tone = 'removed' | 'added' | 'moved' | 'hidden' | 'follows';

export interface Decoration {
  readonly tone: Tone;
  readonly marks: readonly Range[];
}

/** One column of text. */
export interface Column {
  readonly label: string;
  readonly listing: Listing;
  /** The line in each row, or -1 for a gap. */
  readonly lineOfRow: Int32Array;
  readonly decorations?: ReadonlyMap<number, Decoration>;
  /** The lines of the chosen change. */
  readonly current?: readonly number[];
  /** The text of the inspected node. */
  readonly picked?: LineRange | null;
  readonly onPick: (line: number, column: number) => void;
}

/** A place where the search found its text. */
export interface Hit extends Range {
  readonly row: number;
  readonly column: number;
}
