// Fits lines of TVMScript, with their marks, into a terminal.
import columnsOf from 'fast-string-width';
import { checkedSwitch } from '../base/arguments.js';
import { badArgument } from '../base/errors.js';
import { escapeControls, paintWith, type Style } from '../base/terminal.js';
import type { Mark } from '../ops/diff/site.js';

/** How lines of code are fitted into a terminal. */
export interface Layout {
  /** Marks tokens with ANSI colours instead of carets. */
  color?: boolean;
  /** The columns that a line of code may take. A diff has no limit by default, and a mismatch 100. */
  width?: number;
  /** The unchanged lines to show on each side of a change; 1 by default, but 0 in a long diff. */
  context?: number;
}

export const LAYOUT_OPTIONS = ['color', 'width', 'context'];

const NARROWEST = 40;
const SHORTEST_PIECE = 9;
const MOST_MARKS = 3;
const WIDEST_GAP_JOINED = 3;

export function checkedCount(name: string, value: unknown, byDefault: number): number {
  if (value === undefined) return byDefault;
  if (value === Infinity || (Number.isInteger(value) && (value as number) >= 0)) {
    return value as number;
  }
  throw badArgument(name, 'a whole number, 0 or more', value);
}

export function checkedLayout({ color, width, context }: Layout): Required<Layout> {
  return {
    color: checkedSwitch('color', color),
    width: Math.max(checkedCount('width', width, 100), NARROWEST),
    context: checkedCount('context', context, 1),
  };
}

export function commonIndent(lines: readonly string[]): number {
  const indents = lines.map((line) => line.search(/[^ ]/)).filter((indent) => indent >= 0);
  return indents.reduce((least, indent) => Math.min(least, indent), indents[0] ?? 0);
}

// A cut falls between words where it can, and never within a surrogate pair.
const headOf = (text: string, length: number): string =>
  text
    .slice(0, length)
    .replace(/(?<=\W)\w{1,16}$|\p{Cs}$/u, '')
    .trimEnd();
const tailOf = (text: string, length: number): string =>
  text
    .slice(-length)
    .replace(/^\w{1,16}(?=\W)|^\p{Cs}/u, '')
    .trimStart();

/** Plain and marked pieces in turn, a plain one first and last. */
function piecesOf(line: string, indent: number, marks: readonly Mark[], most: number): string[] {
  const pieces: string[] = [];
  let done = indent;
  for (const { start, end } of marks) {
    // Many scraps are harder to read than one stretch.
    const joins = start - done <= WIDEST_GAP_JOINED || pieces.length === 2 * most;
    if (joins && pieces.length > 0) pieces[pieces.length - 1] += line.slice(done, end);
    else pieces.push(line.slice(done, start), line.slice(Math.max(start, done), end));
    done = Math.max(end, done);
  }
  return [...pieces, line.slice(done)];
}

/** Shortens the longest pieces first, keeping the ends that touch a mark. */
function fitted(pieces: string[], width: number): string[] {
  const lengthUnder = (cap: number): number =>
    pieces.reduce((sum, piece) => sum + Math.min(piece.length, cap), 0);
  if (lengthUnder(Infinity) <= width) return pieces;
  let cap = width;
  while (cap > SHORTEST_PIECE && lengthUnder(cap) > width) cap--;
  return pieces.map((piece, i) => {
    if (piece.length <= cap) return piece;
    if (i === pieces.length - 1) return `${headOf(piece, cap - 2)} …`;
    const head = headOf(piece, Math.floor((cap - 3) / 2));
    return `${head} … ${tailOf(piece, cap - 3 - head.length)}`;
  });
}

export interface CodeLine {
  readonly text: string;
  readonly marks: readonly Mark[];
  readonly style: Style;
}

/** The line and, if it has marks and there is no colour, a line of carets. */
export function layOut(
  { text, marks, style }: CodeLine,
  indent: number,
  { color, width }: { color: boolean; width: number },
): string[] {
  const most = text.length - indent > width ? MOST_MARKS : Infinity;
  const pieces = fitted(piecesOf(text, indent, marks, most), width).map(escapeControls);
  const paint = paintWith(color);
  const code = pieces.map((piece, i) => (i % 2 === 1 ? paint(style, piece) : piece)).join('');
  if (color || marks.length === 0) return [code];
  const carets = pieces.map((piece, i) => (i % 2 === 1 ? '^' : ' ').repeat(columnsOf(piece)));
  return [code, carets.join('').trimEnd()];
}
