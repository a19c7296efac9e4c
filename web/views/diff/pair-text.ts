// In the worker: the two texts of one function, aligned and decorated.
import type { FunctionView, LocatedChange, SideBySide, Site, Value } from 'irlens';
import type { Decoration, Tone } from '../../components/code/CodePane.js';
import type { Listing, Range, Side } from '../../protocol/listing.js';
import { listingOf, plainListing, scriptOf } from '../../worker/print.js';
import { differingTokens, type LinePair, sharePartners } from './partners.js';

interface SideText {
  readonly listing: Listing;
  /** False when the text is not one that `printMapped` gives, so its tokens lead to no node. */
  readonly isMapped: boolean;
  readonly lineOfRow: Int32Array;
  readonly decorations: Map<number, Decoration>;
  /** Where each of the function's changes is. */
  readonly sites: readonly (Site | null)[];
}

interface PairText {
  readonly sides: readonly SideText[];
  /** The rows that are never folded. */
  readonly notable: readonly number[];
  /** The row to scroll to for each change. */
  readonly rowOfChange: readonly number[];
}

const SIDES = [0, 1] as const;
const KEYS = ['lhs', 'rhs'] as const;

function toneOf({ change }: LocatedChange, side: Side): Tone {
  if (change.hidden) return 'hidden';
  if (change.kind === 'moved') return 'moved';
  return side === 0 ? 'removed' : 'added';
}

/** Of a changed statement that spans lines, those where it differs. */
function linesOf(site: Site, { change }: LocatedChange): readonly number[] {
  const isPartial = change.kind === 'changed' && site.marks.length > 0;
  return isPartial ? [...new Set(site.marks.map(({ line }) => line))] : site.lines;
}

/** Moves a site of the plain text to the explicit one, keeping the marks that still fit. */
function carryOver(site: Site | null, plain: readonly string[], explicit: readonly string[]) {
  if (site === null || plain === explicit) return site;
  const lineFor: number[] = [];
  explicit.forEach((text, line) => {
    const spare = explicit.length - line > plain.length - lineFor.length;
    const wanted = plain.at(lineFor.length);
    const isExtra = spare && text.trimStart().startsWith('#') && text !== wanted;
    if (!isExtra) lineFor.push(line);
  });
  const move = (line: number) => lineFor.at(line) ?? explicit.length;
  const marks = site.marks
    .filter(({ line, end }) => explicit[move(line)].startsWith(plain[line].slice(0, end)))
    .map((mark) => ({ ...mark, line: move(mark.line) }));
  return { line: move(site.line), lines: site.lines.map(move), marks };
}

function sideText(
  root: Value,
  pair: FunctionView,
  side: Side,
  [plain, shown]: readonly SideBySide[],
  mayPrintRoot: boolean,
): SideText {
  const key = KEYS[side];
  const [name, lines, explicit] = [pair[`${key}Name`], shown[key], plain !== shown];
  const firstLine = shown.firstLines[side];
  const canMap = lines.length > 0 && (name !== null || mayPrintRoot);
  const script = canMap ? scriptOf(root, { side, name, explicit }) : undefined;
  const isMapped = script !== undefined && script.text.trimEnd() === lines.join('\n').trimEnd();
  const decorations = new Map<number, { tone: Tone; marks: Range[] }>();
  const sites = pair.changes.map((located) => {
    const site =
      explicit && located.explicit
        ? located.explicit[key]
        : carryOver(located[key], plain[key], lines);
    if (site === null) return null;
    const own = linesOf(site, located);
    for (const line of own) {
      if (!decorations.has(line)) decorations.set(line, { tone: toneOf(located, side), marks: [] });
    }
    for (const mark of site.marks) decorations.get(mark.line)?.marks.push(mark);
    return { ...site, lines: own };
  });
  return {
    listing: isMapped ? { ...listingOf(script, firstLine), lines } : plainListing(lines, firstLine),
    isMapped,
    lineOfRow: Int32Array.from(shown.rows, (row) => row[side] ?? -1),
    decorations,
    sites,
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
): PairText {
  const plain = pair.text();
  const shown = explicit ? pair.text({ explicit }) : plain;
  const sides = SIDES.map((side) =>
    sideText(roots[side], pair, side, [plain, shown], mayPrintRoot),
  );
  const [lhs, rhs] = sides;

  const ofChanges = pair.changes.flatMap((_, i): LinePair[] => {
    const [left, right] = sides.map(({ sites }) => sites[i]?.lines.at(0));
    return left === undefined || right === undefined ? [] : [[left, right]];
  });
  const alongside = shown.rows.filter((row): row is LinePair => !row.includes(null));
  const undecorated = alongside.filter((row) =>
    row.every((line, side) => !sides[side].decorations.has(line)),
  );
  // An added line may stand beside a removed one that it has nothing to do with.
  const [leftChanged, rightChanged] = sides.map(
    ({ sites }, side) =>
      new Set(
        sites.flatMap((site, i) =>
          sides[1 - side].sites[i]?.lines.length ? (site?.lines ?? []) : [],
        ),
      ),
  );
  const isPaired = ([left, right]: LinePair) => leftChanged.has(left) && rightChanged.has(right);
  sharePartners(
    lhs.listing,
    rhs.listing,
    [...ofChanges, ...undecorated, ...alongside.filter(isPaired)],
    undecorated,
  );

  if (pair.changes.some(({ change }) => change.consequences.length > 0)) {
    for (const row of undecorated) {
      differingTokens([lhs.listing, rhs.listing], row)?.forEach((marks, side) =>
        sides[side].decorations.set(row[side], { tone: 'follows', marks }),
      );
    }
  }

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
  return { sides, notable: [...new Set([0, ...decorated, ...rowOfChange])], rowOfChange };
}
