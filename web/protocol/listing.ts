// Printed text as it crosses from the worker to the page. Lines and columns count from 0.

/** 0 is the first file, 1 the second. */
export type Side = 0 | 1;

/** One of the open files. */
export interface Origin {
  readonly side: Side;
  /** Not the file itself, but the text it was turned into to be compared with the other. */
  readonly converted?: boolean;
}

export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface LineRange extends Range {
  readonly line: number;
}

export interface Occurrence extends Range {
  /** Shared by a variable's definition, its uses and its partner on the other side. */
  readonly variable: number;
  readonly defines: boolean;
}

/** Flat arrays, because the page must unpack a long function without a pause. */
export interface Listing {
  readonly lines: readonly string[];
  /** The number shown beside the first line. */
  readonly firstLine: number;
  /** Start, end, variable and 1 for a definition, for each occurrence in reading order. */
  readonly occurrences: Int32Array;
  /** For each line and one past the last, the number of occurrences before it. */
  readonly firstOccurrence: Int32Array;
}

export const OCCURRENCE_SIZE = 4;

export function occurrencesOn(listing: Listing, line: number): Occurrence[] {
  const { occurrences, firstOccurrence } = listing;
  const found: Occurrence[] = [];
  for (let i = firstOccurrence[line]; i < firstOccurrence[line + 1]; i++) {
    const at = i * OCCURRENCE_SIZE;
    found.push({
      start: occurrences[at],
      end: occurrences[at + 1],
      variable: occurrences[at + 2],
      defines: occurrences[at + 3] === 1,
    });
  }
  return found;
}

/** Which text: that of one function, or with no name that of the whole file. */
export interface TextSource extends Origin {
  readonly name: string | null;
  readonly explicit: boolean;
}
