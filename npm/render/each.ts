// The unfolded form of a diff: every change, in the order of the text.
import { counted, escapeControls, type Paint, paintWith } from '../base/terminal.js';
import type { CoreHunk } from '../ops/diff/core.js';
import type { ChangeKind } from '../ops/diff/diff.js';
import { type FunctionView, type LocatedChange, type Report, reportOf } from '../ops/diff/view.js';
import type { Format } from './format-options.js';
import { HunkPrinter, MARGIN } from './hunk.js';

export const KIND_STYLES = {
  changed: 'yellow',
  added: 'green',
  removed: 'red',
  moved: 'yellow',
  renamed: 'yellow',
} as const satisfies Record<ChangeKind, string>;

export function titleOf({ lhsName, rhsName }: FunctionView): string {
  const names = new Set([lhsName, rhsName].filter((name) => name !== null));
  return escapeControls([...names].join(' → '));
}

function heading(pair: FunctionView, { change, label }: LocatedChange, paint: Paint): string {
  const place = [titleOf(pair), escapeControls(label ?? '')].filter(Boolean).join(' › ');
  const kind = paint(KIND_STYLES[change.kind], change.kind + (change.hidden ? ' (hidden)' : ''));
  return `${place && `${paint('bold', place)}  `}${kind}: ${escapeControls(change.reason)}`;
}

/** For each change of a report: the hunk that shows it, and then those of its consequences. */
function hunksByChange({ hunks, view }: Report): CoreHunk[][] {
  const found = view.diff.changes.map((): CoreHunk[] => []);
  for (const hunk of hunks) for (const change of hunk.changes) found[change].push(hunk);
  for (const hunk of hunks) if (hunk.changes.length === 0) found[hunk.cause].push(hunk);
  return found;
}

function hunkLines(hunk: CoreHunk, printer: HunkPrinter, reasons: readonly string[]): string[] {
  const paint = paintWith(printer.layout.color);
  const at = hunk.extent ? `, at ${printer.numberOf(hunk, hunk.side, hunk.extent[0])}` : '';
  const notes = hunk.notes.filter((note) => !reasons.includes(note));
  return [
    ...printer.print(hunk, printer.indentOf([hunk])),
    ...notes.map((note) => MARGIN + paint('dim', `not in the text: ${escapeControls(note)}${at}`)),
  ];
}

export function eachLines(functions: readonly FunctionView[], format: Format): string[] {
  const paint = paintWith(format.color);
  const layout = { ...format, context: format.context ?? 1, carets: true };
  const reports = new Map<Report, { printer: HunkPrinter; hunks: CoreHunk[][] }>();
  const all = functions.flatMap((pair) => pair.changes.map((located) => ({ pair, located })));
  // Changes that share a line stand together above it.
  const sections = new Map<
    object,
    {
      headings: string[];
      reasons: string[];
      results: CoreHunk[];
      printer?: HunkPrinter;
      own?: CoreHunk;
    }
  >();
  for (const { pair, located } of all.slice(0, format.maxChanges)) {
    const { report, index = 0 } = reportOf(located.change) ?? {};
    if (report && !reports.has(report)) {
      reports.set(report, {
        printer: new HunkPrinter(report, layout),
        hunks: hunksByChange(report),
      });
    }
    const { printer, hunks } = (report && reports.get(report)) ?? {};
    const [own, ...results] = hunks?.[index] ?? [];
    const key = (own as CoreHunk | undefined) ?? located;
    if (!sections.has(key))
      sections.set(key, { headings: [], reasons: [], results: [], printer, own });
    const section = sections.get(key)!;
    section.headings.push(heading(pair, located, paint));
    section.reasons.push(located.change.reason);
    for (const hunk of results) section.results.push(hunk);
  }
  const lines = [...sections.values()].flatMap(({ headings, reasons, results, printer, own }) => {
    if (!printer || !own) return ['', ...headings];
    const following = results.flatMap((hunk) => hunkLines(hunk, printer, []));
    const link = following.length > 0 ? [MARGIN + paint('dim', 'as a result:')] : [];
    return ['', ...headings, ...hunkLines(own, printer, reasons), ...link, ...following];
  });
  const rest = all.length - format.maxChanges;
  return rest > 0 ? [...lines, '', `… ${counted(rest, 'more change')}`] : lines;
}
