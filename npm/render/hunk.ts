// The lines of code under one change's heading.
import { counted, paintWith } from '../base/terminal.js';
import type { ChangeKind } from '../ops/diff/diff.js';
import type { Site, Sites } from '../ops/diff/site.js';
import type { SideBySide } from '../ops/diff/view.js';
import { type CodeLine, commonIndent, type Layout, layOut } from './layout.js';

const MOST_LINES_A_SIDE = 5;
const SIGN_STYLES = { '-': 'red', '+': 'green', ' ': 'dim' } as const;

type Sign = keyof typeof SIGN_STYLES;
/** A number stands for that many lines left out. */
type Entry = (CodeLine & { sign: Sign; line: number; isLeft: boolean }) | number;

/** Of a statement that spans lines, those where it differs. */
function linesToShow(site: Site, kind: ChangeKind): readonly number[] {
  if (kind !== 'changed') return site.lines;
  const marked = [...new Set(site.marks.map((mark) => mark.line))];
  return marked.length > 0 || site.lines.length > 1 ? marked : site.lines;
}

function entriesOf(text: readonly string[], site: Site | null, kind: ChangeKind, sign: Sign) {
  if (site === null) return [];
  const lines = linesToShow(site, kind).filter((line) => text[line].trim() !== '');
  const shown = lines.length > MOST_LINES_A_SIDE ? lines.slice(0, MOST_LINES_A_SIDE - 1) : lines;
  const style = sign === '-' ? 'removed' : 'added';
  const entries = shown.map((line): Entry => {
    const marks = kind === 'changed' ? site.marks.filter((mark) => mark.line === line) : [];
    return { text: text[line], marks, style, sign, line, isLeft: sign === '-' };
  });
  return shown.length < lines.length ? [...entries, lines.length - shown.length] : entries;
}

function contextOf(text: readonly string[], isLeft: boolean, from: number, to: number): Entry[] {
  const start = Math.max(from, 0);
  return text
    .slice(start, to)
    .map(
      (line, i) =>
        ({ text: line, marks: [], style: 'dim', sign: ' ', line: start + i, isLeft }) as const,
    )
    .filter((entry) => entry.text.trim() !== '');
}

/** `plain` gives the lines around the change, which would be noisy in an explicit `texts`. */
export function formatHunk(
  texts: SideBySide,
  plain: SideBySide,
  sites: Sites,
  changeKind: ChangeKind,
  layout: Required<Layout>,
): string[] {
  // An entry that is added or removed changes the line that holds it.
  const kind = sites.lhs?.marks.length || sites.rhs?.marks.length ? 'changed' : changeKind;
  const removed = entriesOf(texts.lhs, sites.lhs, kind, '-');
  const added = entriesOf(texts.rhs, sites.rhs, kind, '+');
  const side = added.length > 0 ? 'rhs' : 'lhs';
  const text = (plain[side].length === texts[side].length ? plain : texts)[side];
  const site = sites[side];
  if (site === null || removed.length + added.length === 0) return [];
  const lines = linesToShow(site, kind);
  const [first, end] = [lines[0], lines[lines.length - 1] + 1];
  const before = (text: readonly string[], line: number) =>
    contextOf(text, side === 'lhs' || text === texts.lhs, line - layout.context, line);
  const entries = [
    ...(kind === 'moved' && sites.lhs
      ? [...before(texts.lhs, sites.lhs.line), ...removed, 0, ...before(text, first)]
      : [...before(text, first), ...removed]),
    ...added,
    ...contextOf(text, side === 'lhs', end, end + layout.context),
  ];

  const code = entries.filter((entry) => typeof entry !== 'number');
  const indent = commonIndent(code.map((entry) => entry.text));
  const numberOf = (entry: { line: number; isLeft: boolean }) =>
    entry.line + texts.firstLines[entry.isLeft ? 0 : 1];
  const digits = String(code.reduce((most, entry) => Math.max(most, numberOf(entry)), 100)).length;
  const margin = ' '.repeat(digits + 4);
  const paint = paintWith(layout.color);
  const room = { color: layout.color, width: layout.width - margin.length };
  return entries.flatMap((entry) => {
    if (typeof entry === 'number') {
      return [margin + paint('dim', entry === 0 ? '…' : `… ${counted(entry, 'more line')}`)];
    }
    const style = SIGN_STYLES[entry.sign];
    const [line, ...carets] = layOut(entry, indent, room);
    const gutter = paint(style, `${String(numberOf(entry)).padStart(digits + 1)} ${entry.sign} `);
    const isWhole = entry.sign === ' ' || kind !== 'changed';
    return [gutter + (isWhole ? paint(style, line) : line), ...carets.map((row) => margin + row)];
  });
}
