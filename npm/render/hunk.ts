// The lines of code that show a hunk.
import { paintWith } from '../base/terminal.js';
import type { CoreForm, CoreHunk } from '../ops/diff/core.js';
import type { Mark } from '../ops/diff/site.js';
import type { Report, SideBySide } from '../ops/diff/view.js';
import { layOut } from './layout.js';

export interface HunkLayout {
  readonly color: boolean;
  readonly width: number;
  readonly context: number;
  /** Underlines what differs, where there is no colour. */
  readonly carets: boolean;
}

/** What was removed follows from the left file, so a folded diff shows only its start. */
const REMOVED_LINES_SHOWN = 3;
/** A longer line wraps, and carets under it would point at the wrong place. */
const LONGEST_UNDERLINED = 240;
const MOST_ALWAYS_UNDERLINED = 24;
const NUMBER_COLUMNS = 4;
export const MARGIN = ' '.repeat(NUMBER_COLUMNS + 3);

const SIGNS = { lhs: '-', rhs: '+' } as const;
const SIGN_STYLES = { '-': 'red', '+': 'green', '>': 'yellow', ' ': 'dim' } as const;

type Side = keyof typeof SIGNS;

/** Puts ‹› around each hole. Two holes that happen to hold the same text differ by primes. */
function withHoles(text: readonly string[], holes: CoreForm['holes']) {
  const holesByText = new Map<string, number[]>();
  const insertions = new Map<number, [at: number, text: string][]>();
  for (const { line, start, end, hole } of holes) {
    const value = text[line].slice(start, end);
    const namesakes = holesByText.get(value) ?? [];
    if (!namesakes.includes(hole)) holesByText.set(value, [...namesakes, hole]);
    const primes = '′'.repeat(holesByText.get(value)!.indexOf(hole));
    if (!insertions.has(line)) insertions.set(line, []);
    insertions.get(line)!.push([start, '‹'], [end, `›${primes}`]);
  }
  return (line: number, marks: readonly Mark[]) => {
    const added = insertions.get(line) ?? [];
    const moved = (column: number, isEnd: boolean) =>
      added.reduce((sum, [at, sign]) => {
        const isBefore = at < column || (at === column && isEnd && sign !== '‹');
        return sum + (isBefore ? sign.length : 0);
      }, column);
    const pieces = added.map(
      ([at, sign], i) => text[line].slice(added[i - 1]?.[0] ?? 0, at) + sign,
    );
    return {
      text: pieces.join('') + text[line].slice(added.at(-1)?.[0] ?? 0),
      marks:
        added.length === 0
          ? marks
          : marks.map(({ start, end }) => ({
              line,
              start: moved(start, false),
              end: moved(end, true),
            })),
    };
  };
}

/** Prints the hunks of one report, and never one line twice. */
export class HunkPrinter {
  readonly #texts = new Map<string, SideBySide>();
  readonly #rows = new Map<string, Map<number | null, SideBySide['rows'][number]>>();
  /** The lines that are in a hunk or have been printed, and so cannot be context. */
  #taken: Set<string> | undefined;

  constructor(
    readonly report: Report,
    readonly layout: HunkLayout,
  ) {}

  textOf({ function: pair, explicit }: Pick<CoreHunk, 'function' | 'explicit'>): SideBySide {
    const key = `${pair} ${explicit}`;
    if (!this.#texts.has(key)) this.#texts.set(key, this.report.functions[pair].text({ explicit }));
    return this.#texts.get(key)!;
  }

  /** The number that the file gives a line of the hunk's function. */
  numberOf(hunk: CoreHunk, side: Side, line: number): number {
    return line + this.textOf(hunk).firstLines[side === 'lhs' ? 0 : 1];
  }

  /** The indentation that all the lines of these hunks, and their context, have. */
  indentOf(hunks: readonly CoreHunk[]): number {
    let least = Infinity;
    for (const hunk of hunks) {
      for (const side of ['lhs', 'rhs'] as const) {
        const { lines } = hunk[side];
        const around = side === contextSide(hunk) ? this.#contextOf(hunk).flat() : [];
        for (const line of [...lines, ...around]) {
          least = Math.min(least, this.textOf(hunk)[side][line].search(/[^ ]|$/));
        }
      }
    }
    return least;
  }

  print(
    hunk: CoreHunk,
    indent: number,
    { holes = [] as CoreForm['holes'], isFolded = false } = {},
  ): string[] {
    const side = contextSide(hunk);
    const [before, after] = this.#contextOf(hunk);
    for (const line of [...before, ...after]) {
      const [left, right] = this.#rowOf(hunk, side, line);
      this.#taken?.add(`${hunk.function} lhs ${left}`).add(`${hunk.function} rhs ${right}`);
    }
    const context = (lines: number[]) =>
      lines.flatMap((line) =>
        this.#line(hunk, side, line, ' ', this.textOf(hunk)[side][line], [], indent),
      );
    const paint = paintWith(this.layout.color);
    // Under a line that is mostly new, carets say nothing.
    const isSharp = (['lhs', 'rhs'] as const).every((of) => {
      const marked = hunk[of].marks.reduce((sum, { start, end }) => sum + end - start, 0);
      const all = hunk[of].lines.reduce(
        (sum, line) => sum + this.textOf(hunk)[of][line].trim().length,
        0,
      );
      return marked <= Math.max(all / 3, MOST_ALWAYS_UNDERLINED);
    });
    const [removed, added] = (['lhs', 'rhs'] as const).map((of) => {
      const { lines, marks } = hunk[of];
      const isCut = isFolded && side === 'lhs' && lines.length > REMOVED_LINES_SHOWN + 1;
      const marksOn = new Map<number, Mark[]>(lines.map((line) => [line, []]));
      for (const mark of marks) marksOn.get(mark.line)?.push(mark);
      const decorated = withHoles(this.textOf(hunk)[of], of === 'rhs' ? holes : []);
      const shown = (isCut ? lines.slice(0, REMOVED_LINES_SHOWN) : lines).flatMap((line, i) => {
        const { text, marks } = decorated(line, marksOn.get(line)!);
        const printed = this.#line(
          hunk,
          of,
          line,
          hunk.isMoved ? '>' : SIGNS[of],
          text,
          marks,
          indent,
          isSharp,
        );
        if (i === 0 && of === hunk.side && hunk.whereabouts)
          printed[0] += paint('dim', `   (${hunk.whereabouts})`);
        return printed;
      });
      const last = this.numberOf(hunk, of, lines.at(-1) ?? 0);
      return isCut ? [...shown, MARGIN + paint('dim', `… and so on to line ${last}`)] : shown;
    });
    return [...context(before), ...removed, ...added, ...context(after)];
  }

  #rowOf(hunk: CoreHunk, side: Side, line: number): SideBySide['rows'][number] {
    const key = `${hunk.function} ${side}`;
    if (!this.#rows.has(key)) {
      const { rows } = this.textOf(hunk);
      this.#rows.set(key, new Map(rows.map((row) => [row[side === 'lhs' ? 0 : 1], row])));
    }
    return this.#rows.get(key)!.get(line)!;
  }

  #contextOf(hunk: CoreHunk): [before: number[], after: number[]] {
    const side = contextSide(hunk);
    const { lines } = hunk[side];
    if (this.layout.context === 0 || lines.length === 0 || hunk.explicit || hunk.whereabouts)
      return [[], []];
    const taken = (this.#taken ??= new Set(
      this.report.hunks.flatMap((each) =>
        (['lhs', 'rhs'] as const).flatMap((of) =>
          each[of].lines.map((line) => `${each.function} ${of} ${line}`),
        ),
      ),
    ));
    const text = this.textOf(hunk)[side];
    const from = (start: number, step: number): number[] => {
      const found = [];
      for (let line = start + step; Math.abs(line - start) <= this.layout.context; line += step) {
        if (line < 0 || line >= text.length || taken.has(`${hunk.function} ${side} ${line}`)) break;
        if (text[line].trim() !== '') found.push(line);
      }
      return found;
    };
    return [from(lines[0], -1).reverse(), from(lines.at(-1)!, 1)];
  }

  #line(
    hunk: CoreHunk,
    side: Side,
    line: number,
    sign: keyof typeof SIGN_STYLES,
    text: string,
    marks: readonly Mark[],
    indent: number,
    isSharp = false,
  ): string[] {
    const { color, width, carets } = this.layout;
    const paint = paintWith(color);
    const style = SIGN_STYLES[sign];
    const gutter = `${String(this.numberOf(hunk, side, line)).padStart(NUMBER_COLUMNS)} ${sign} `;
    const [code, ...underline] = layOut(
      { text, marks, style: sign === '-' ? 'removed' : 'added' },
      indent,
      { color, width: width - gutter.length },
    );
    const isUnderlined = carets && isSharp && code.length <= LONGEST_UNDERLINED;
    return [
      paint(style, gutter) + (marks.length === 0 ? paint(style, code) : code),
      ...(isUnderlined ? underline.map((row) => ' '.repeat(gutter.length) + row) : []),
    ];
  }
}

/** The side whose neighbouring lines are shown. */
function contextSide({ rhs }: CoreHunk): Side {
  return rhs.lines.length > 0 ? 'rhs' : 'lhs';
}
