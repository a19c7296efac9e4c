// Lists the places that a folded diff does not show.
import { escapeControls } from '../base/terminal.js';
import type { CoreFold, CoreHunk } from '../ops/diff/core.js';
import type { FunctionView } from '../ops/diff/view.js';
import type { HunkPrinter } from './hunk.js';

/** Lists are wrapped at this many columns, never cut. */
const LIST_COLUMNS = 92;
/** From this many on, evenly spaced lines are written `3, 5 … 41`. */
const SHORTEST_PROGRESSION = 4;

export function nameOf({ lhsName, rhsName }: FunctionView): string {
  return escapeControls(lhsName ?? rhsName ?? '');
}

/** Fills lines with the words, and breaks only between them. */
export function wrapped(words: readonly string[], width: number): string[] {
  const lines: string[] = [];
  const columns = Math.min(width, LIST_COLUMNS);
  for (const word of words) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= columns)
      lines[lines.length - 1] += ` ${word}`;
    else lines.push(last === undefined ? word : `  ${word}`);
  }
  return lines;
}

function listed(preposition: string, items: readonly string[]): string[] {
  return items.map(
    (item, i) => (i === 0 ? `${preposition} ` : '') + item + (i + 1 < items.length ? ',' : ''),
  );
}

/** Names places as `in add, mul at 12, 14-16`, and leaves out a function that it has just named. */
export class PlaceLister {
  /** `current` is the function that the reader has in mind already, if any. */
  constructor(
    readonly printer: HunkPrinter,
    private current: number | undefined,
  ) {}

  /** Phrases, between which a line may be broken. */
  list(indices: readonly number[]): string[] {
    const { report } = this.printer;
    const byFunction = new Map<number, CoreHunk[]>();
    for (const hunk of indices.map((index) => report.hunks[index])) {
      if (!byFunction.has(hunk.function)) byFunction.set(hunk.function, []);
      byFunction.get(hunk.function)!.push(hunk);
    }
    // Kernels of one kind have the same places, which are then listed once.
    const groups = new Map<string, { pairs: number[]; lines: string[] }>();
    for (const [pair, hunks] of byFunction) {
      const lines = this.#linesOf(hunks);
      if (!groups.has(lines.join())) groups.set(lines.join(), { pairs: [], lines });
      groups.get(lines.join())!.pairs.push(pair);
    }
    return [...groups.values()].flatMap(({ pairs, lines }, i) => {
      const isNamed = pairs.length === 1 && pairs[0] === this.current;
      const names = isNamed
        ? []
        : pairs.map((pair) => nameOf(report.functions[pair]) || 'the top level');
      this.current = pairs.length === 1 ? pairs[0] : undefined;
      const hasLines = byFunction.get(pairs[0])![0].extent !== undefined;
      const phrases = [
        ...listed('in', names),
        ...(hasLines ? listed('at', lines) : lines.filter(Boolean)),
      ];
      return i + 1 < groups.size ? phrases.with(-1, `${phrases.at(-1)};`) : phrases;
    });
  }

  /** Each fold's values, and then its places. */
  table(folds: readonly CoreFold[]): string[] {
    return folds.flatMap(({ values, hunks, counters }, i) => {
      const words = this.list(hunks);
      const isInOrder = counters.every((hole, k) => k === 0 || counters[k - 1] < hole);
      const order = isInOrder
        ? ''
        : ` (slowest first: ${counters.map((hole) => hole + 1).join(', ')})`;
      const label = values.length > 0 ? `‹${escapeControls(values.join(', '))}›${order} ` : '';
      words[0] = label + words[0];
      if (i + 1 < folds.length) words[words.length - 1] += ';';
      return words;
    });
  }

  #linesOf(hunks: readonly CoreHunk[]): string[] {
    const ranges = hunks.map((hunk) =>
      hunk.extent?.map((line) => this.printer.numberOf(hunk, hunk.side, line)),
    );
    // What a removed statement was around can be seen in the left file.
    const remarks = hunks.map((hunk) =>
      hunk.lhs.lines.length > 0 && hunk.rhs.lines.length === 0 && !hunk.isMoved
        ? undefined
        : hunk.whereabouts,
    );
    const isPlain = (i: number) => i < hunks.length && ranges[i] !== undefined && !remarks[i];
    const items = [];
    for (let i = 0, end = 1; i < hunks.length; i = end++) {
      const [first, last] = ranges[i] ?? [];
      const step = isPlain(i) && isPlain(i + 1) ? ranges[i + 1]![0] - first : 0;
      const goesOn = (k: number) =>
        isPlain(k) &&
        ranges[k]![0] - ranges[k - 1]![0] === step &&
        ranges[k]![1] - ranges[k]![0] === last - first;
      while (step > 0 && goesOn(end)) end++;
      const textOf = (k: number) => [...new Set(ranges[k])].join('-');
      if (end - i > 1 && step === last - first + 1) {
        items.push(`${first}-${ranges[end - 1]![1]}`);
      } else if (end - i >= SHORTEST_PROGRESSION) {
        items.push(`${textOf(i)}, ${textOf(i + 1)} … ${textOf(end - 1)}`);
      } else {
        end = i + 1;
        const whereabouts = remarks[i];
        const remark = whereabouts && ranges[i] ? ` (${whereabouts})` : (whereabouts ?? '');
        items.push(textOf(i) + remark);
      }
    }
    return items;
  }
}
