// In the worker: the two texts of one function, with the rows, marks and partners of the diff.
import {
  type Change,
  type FunctionView,
  internal,
  type Mark,
  type SideBySide,
  type Site,
  type Value,
} from 'irlens';
import type { Decoration, Tone } from '../../components/code/column.js';
import type { RowLink } from '../../components/code/Links.js';
import type { Listing, Range, Side } from '../../protocol/listing.js';
import { pairedListing, scriptOf } from '../../worker/print.js';
import { linksOf, type Placed } from './links.js';

interface SideText {
  readonly listing: Listing;
  /** False when the text is not one that `printMapped` gives, so its tokens lead to no node. */
  readonly isMapped: boolean;
  readonly lineOfRow: Int32Array;
  readonly decorations: Map<number, Decoration>;
  /** Where each of the function's changes is. */
  readonly sites: readonly (Site | null)[];
  /** The lines of each change's first consequence. */
  readonly results: ReadonlyMap<Change, readonly number[]>;
}

interface PairText {
  readonly sides: readonly SideText[];
  /** The rows that are never folded. */
  readonly notable: readonly number[];
  /** The row to scroll to for each change. */
  readonly rowOfChange: readonly number[];
  /** For each change that is part of a move, split or extraction: its two ends. */
  readonly links: readonly (RowLink | undefined)[];
}

/** The usual text, and the one that is shown, which may be the explicit one. */
type Texts = readonly [plain: SideBySide, shown: SideBySide];

const SIDES = [0, 1] as const;
const KEYS = ['lhs', 'rhs'] as const;

/** Moves places of the plain text to the explicit one, keeping the marks that still fit. */
function carrier(plain: readonly string[], explicit: readonly string[]) {
  const lineFor: number[] = [];
  explicit.forEach((text, line) => {
    const spare = explicit.length - line > plain.length - lineFor.length;
    const wanted = plain.at(lineFor.length);
    const isExtra = spare && text.trimStart().startsWith('#') && text !== wanted;
    if (!isExtra) lineFor.push(line);
  });
  const move = (line: number) => lineFor.at(line) ?? explicit.length;
  const fits = ({ line, end }: Mark) => explicit[move(line)]?.startsWith(plain[line].slice(0, end));
  return <T extends Pick<Site, 'lines' | 'marks'>>(site: T): T => ({
    ...site,
    ...('line' in site && { line: move(site.line as number) }),
    lines: site.lines.map(move),
    marks: site.marks.filter(fits).map((mark) => ({ ...mark, line: move(mark.line) })),
  });
}

/** The hunks that `irlens diff` prints for this function. */
function hunksOf(pair: FunctionView) {
  const report = pair.changes.length > 0 && internal.reportOf(pair.changes[0].change)?.report;
  if (!report) return [];
  return report.hunks
    .filter((hunk) => report.functions[hunk.function] === pair)
    .map((hunk) => ({ ...hunk, cause: report.view.diff.changes[hunk.cause] }));
}

/** A line, and those after it that are indented further. */
function linesUnder(text: readonly string[], first: number): number[] {
  const indentOf = (line: number) => text[line].search(/\S/);
  const lines = [first];
  for (let line = first + 1; line < text.length; line++) {
    if (indentOf(line) >= 0 && indentOf(line) <= indentOf(first)) break;
    lines.push(line);
  }
  return lines;
}

function decorate(pair: FunctionView, side: Side, [plain, shown]: Texts) {
  const [key, isExplicit] = [KEYS[side], plain !== shown];
  const carry = isExplicit ? carrier(plain[key], shown[key]) : <T>(site: T) => site;
  const decorations = new Map<number, { tone: Tone; marks: Range[] }>();
  const besideAnother = new Set<number>();
  for (const row of shown.differingRows) {
    const line = shown.rows[row][side];
    if (line === null) continue;
    decorations.set(line, { tone: side === 0 ? 'removed' : 'added', marks: [] });
    if (!shown.rows[row].includes(null)) besideAnother.add(line);
  }

  const inHunks = new Set<number>();
  const results = new Map<Change, readonly number[]>();
  for (const hunk of hunksOf(pair)) {
    if (hunk.explicit && !isExplicit) continue;
    const { lines, marks } = hunk.explicit ? hunk[key] : carry(hunk[key]);
    if (hunk.changes.length === 0 && !results.has(hunk.cause)) results.set(hunk.cause, lines);
    for (const line of hunk.isMoved ? [] : lines) {
      inHunks.add(line);
      const decoration = decorations.get(line);
      if (decoration && hunk.changes.length === 0 && besideAnother.has(line))
        decoration.tone = 'follows';
    }
    for (const mark of marks) decorations.get(mark.line)?.marks.push(mark);
  }
  // Within a moved statement, a line that the diff does not print has only moved.
  for (const located of isExplicit ? [] : pair.changes) {
    const site = located.change.kind === 'moved' ? located[key] : null;
    for (const line of site ? linesUnder(shown[key], site.line) : []) {
      const decoration = decorations.get(line);
      if (decoration && !inHunks.has(line) && !besideAnother.has(line)) decoration.tone = 'moved';
    }
  }

  const sites = pair.changes.map((located) => {
    const usual = located[key] && carry(located[key]);
    const site = isExplicit && located.explicit ? located.explicit[key] : usual;
    if (site === null) return null;
    const differing = site.lines.filter((line) => decorations.has(line));
    const lines = differing.length > 0 ? differing : site.lines.slice(0, 1);
    const tone = located.change.hidden ? 'hidden' : located.change.kind === 'moved' && 'moved';
    if (tone && differing.length === 0 && lines.length > 0)
      decorations.set(lines[0], { tone, marks: [] });
    return { ...site, lines };
  });
  return { decorations, sites, results };
}

function sideText(
  root: Value,
  pair: FunctionView,
  side: Side,
  texts: Texts,
  mayPrintRoot: boolean,
): SideText {
  const [key, [plain, shown]] = [KEYS[side], texts];
  const [name, lines, explicit] = [pair[`${key}Name`], shown[key], plain !== shown];
  const canMap = lines.length > 0 && (name !== null || mayPrintRoot);
  const script = canMap ? scriptOf(root, { side, name, explicit }) : undefined;
  const isMapped = script !== undefined && script.text.trimEnd() === lines.join('\n').trimEnd();
  const mapped = isMapped ? script : undefined;
  return {
    listing: pairedListing(lines, shown.firstLines[side], shown.variables[key], mapped),
    isMapped,
    lineOfRow: Int32Array.from(shown.rows, (row) => row[side] ?? -1),
    ...decorate(pair, side, texts),
  };
}

function rowsByLine({ lineOfRow }: SideText): number[] {
  return [...lineOfRow.keys()].filter((row) => lineOfRow[row] >= 0);
}

/** `mayPrintRoot` is false for modules, whose nameless text leaves out their functions. */
export function pairText(
  roots: readonly Value[],
  pair: FunctionView,
  explicit: boolean,
  mayPrintRoot: boolean,
  rewriteOf: (change: Change) => Placed['rewrite'],
): PairText {
  const plain = pair.text();
  const shown = explicit ? pair.text({ explicit }) : plain;
  const sides = SIDES.map((side) =>
    sideText(roots[side], pair, side, [plain, shown], mayPrintRoot),
  );
  const rowOfLine = sides.map(rowsByLine);
  const rowOfChange = pair.changes.map((_, i) => {
    const rows = sides.flatMap(({ sites }, side) =>
      (sites[i]?.lines.slice(0, 1) ?? []).map((line) => rowOfLine[side][line]),
    );
    const near = sides.flatMap(({ sites }, side) => rowOfLine[side][sites[i]?.line ?? -1] ?? []);
    return Math.min(...(rows.length > 0 ? rows : [near.at(0) ?? 0]));
  });
  const decorated = sides.flatMap(({ decorations }, side) =>
    [...decorations.keys()].map((line) => rowOfLine[side][line]),
  );
  const links = linksOf(
    pair.changes.map(({ change }, i) => ({
      kind: change.kind,
      rewrite: rewriteOf(change),
      rows: sides.map(({ sites, results }, side) => {
        const own = sites[i]?.lines ?? [];
        return (own.length > 0 ? own : (results.get(change) ?? [])).map(
          (line) => rowOfLine[side][line],
        );
      }),
    })),
  );
  return { sides, notable: [...new Set([0, ...decorated, ...rowOfChange])], rowOfChange, links };
}
