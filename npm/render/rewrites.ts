// The folded form of a diff: each rewrite once.
import { escapeControls, paintWith } from '../base/terminal.js';
import type { CoreForm, CoreRewrite } from '../ops/diff/core.js';
import type { Report } from '../ops/diff/view.js';
import type { Format } from './format-options.js';
import { HunkPrinter, MARGIN } from './hunk.js';
import { nameOf, PlaceLister, wrapped } from './places.js';

/** About two screens. Up to here there is room for context and carets, and no need for contents. */
const LINES_OF_A_SHORT_DIFF = 60;
/** So that the contents fit on the first screen. */
const MOST_CONTENTS = 20;

export function summaryLines({ rewrites }: Report): string[] {
  return rewrites.map(({ summary }, i) => (rewrites.length > 1 ? `${i + 1}. ` : '') + summary);
}

function foldLines({ folds, replacements }: CoreForm, lister: PlaceLister): string[] {
  if (folds.length === 0) return [];
  const rules = replacements.map(([from, to]) => escapeControls(`\`${from}\` → \`${to}\`,`));
  const intro =
    rules.length > 0
      ? ['likewise every', ...rules]
      : folds[0].values.length > 0
        ? ['with']
        : ['likewise'];
  return [...intro, ...lister.table(folds)];
}

function bodyOf(
  { forms, notes, places }: CoreRewrite,
  printer: HunkPrinter,
  only?: number,
): string[] {
  const { report, layout } = printer;
  const paint = paintWith(layout.color);
  const aside = (words: readonly string[]) =>
    wrapped(words, layout.width - MARGIN.length).map((line) => MARGIN + paint('dim', line));
  const shown = new Map<number, CoreForm[]>();
  for (const form of forms) {
    const { function: pair } = report.hunks[form.hunk];
    if (!shown.has(pair)) shown.set(pair, []);
    shown.get(pair)!.push(form);
  }
  const indents = new Map(
    [...shown].map(([pair, its]) => [
      pair,
      printer.indentOf(its.map(({ hunk }) => report.hunks[hunk])),
    ]),
  );
  let current = only;
  const code = forms.flatMap((form, i) => {
    const hunk = report.hunks[form.hunk];
    // A removed or renamed function has nothing to show but its name.
    if (hunk.extent === undefined && hunk.side === 'lhs') {
      const all = [form.hunk, ...form.folds.flatMap(({ hunks }) => hunks)];
      const isNamed = places.length === 1 && all.length === 1;
      return isNamed
        ? []
        : aside(
            new PlaceLister(printer, undefined)
              .list(all)
              .map((phrase) => phrase.replace(/^in /, '')),
          );
    }
    const name = nameOf(report.functions[hunk.function]);
    const isFirstException = form.isException && !forms[i - 1].isException;
    const heading = [
      ...(form.isResult && !forms[i - 1]?.isResult ? [paint('dim', '   as a result:')] : []),
      ...(isFirstException ? [paint('yellow', '   unlike the rest:')] : []),
      ...(hunk.function !== current && name !== '' ? [`   in ${name}`] : []),
    ];
    current = hunk.function;
    return [
      ...heading,
      ...printer.print(hunk, indents.get(current)!, { holes: form.holes, isFolded: true }),
      ...aside(foldLines(form, new PlaceLister(printer, current))),
    ];
  });
  const unshown = notes.flatMap(({ text, hunks }) =>
    aside([
      `not in the text: ${escapeControls(text)},`,
      ...new PlaceLister(printer, only).list(hunks),
    ]),
  );
  return [...code, ...unshown];
}

function linesOf(printer: HunkPrinter): string[] {
  const { report, layout } = printer;
  const summaries = summaryLines(report);
  const functionOf = new Map(report.hunks.map((hunk) => [hunk.cause, hunk.function]));
  return report.rewrites.flatMap((rewrite, i) => {
    // The summary names the function if all the places lie in one.
    const functions = new Set(rewrite.places.map((change) => functionOf.get(change)));
    const only = functions.size === 1 ? [...functions][0] : undefined;
    return ['', paintWith(layout.color)('bold', summaries[i]), ...bodyOf(rewrite, printer, only)];
  });
}

/** What `diff -U1` would take for the same lines: each run has a header and two lines around it. */
function lengthAsLineDiff(printer: HunkPrinter): number {
  let length = 0;
  for (const pair of new Set(printer.report.hunks.map((hunk) => hunk.function))) {
    const { rows, differingRows } = printer.textOf({ function: pair });
    differingRows.forEach((row, i) => {
      const gap = i === 0 ? Infinity : row - differingRows[i - 1] - 1;
      length += rows[row].filter((line) => line !== null).length + Math.min(gap, 3);
    });
  }
  return length;
}

/** A heading, a blank line and two rows of carets, which a line diff has not. */
const SPARE_LINES = 4;

export function rewriteLines(report: Report, { color, width, context }: Format): string[] {
  const printer = new HunkPrinter(report, { color, width, context: context ?? 0, carets: false });
  const plain = linesOf(printer);
  // Contents, context, carets and blank lines help, but not if a line diff would then be shorter.
  const candidates = [plain];
  if (plain.length > LINES_OF_A_SHORT_DIFF) {
    const contents = summaryLines(report);
    const rest = contents.splice(MOST_CONTENTS).length;
    if (rest > 0) contents.push(`and ${rest} more`);
    if (contents.length > 1) candidates.unshift([...contents.map((line) => `  ${line}`), ...plain]);
  } else {
    // Context around one place would say nothing about those that are folded into it.
    const isFolded = report.rewrites.some(({ forms }) =>
      forms.some(({ folds }) => folds.length > 0),
    );
    const fuller = [context ?? (isFolded ? 0 : 1), context ?? 0].map((lines) =>
      linesOf(new HunkPrinter(report, { color, width, context: lines, carets: true })),
    );
    candidates.unshift(...fuller.filter(({ length }) => length <= LINES_OF_A_SHORT_DIFF));
  }
  const room = lengthAsLineDiff(printer) + SPARE_LINES;
  return candidates.find(({ length }) => length <= room) ?? plain.filter((line) => line !== '');
}
