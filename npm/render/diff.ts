// A diff as text for a terminal.
import { badArgument } from '../base/errors.js';
import { counted, escapeControls, paintWith } from '../base/terminal.js';
import type { Change, Diff } from '../ops/diff/diff.js';
import { type DiffView, type FunctionView, reportOf } from '../ops/diff/view.js';
import { eachLines, KIND_STYLES, titleOf } from './each.js';
import { checkedFormat, type FormatOptions } from './format-options.js';
import { notComparedLines } from './not-compared.js';
import { rewriteLines, summaryLines } from './rewrites.js';

const WIDEST_ALIGNED_NAME = 48;

/** "2 changed, 1 added; 1 hidden". */
function tally(changes: readonly Change[]): string {
  const kinds = Object.keys(KIND_STYLES).flatMap((kind) => {
    const { length } = changes.filter((change) => change.kind === kind);
    return length > 0 ? [`${length} ${kind}`] : [];
  });
  const hidden = changes.filter((change) => change.hidden).length;
  return kinds.join(', ') + (hidden > 0 ? `; ${hidden} hidden in TVMScript` : '');
}

/** " in 3 of 31 functions". */
function scopeOf({ functions }: DiffView): string {
  const named = functions.filter((pair) => pair.lhsName !== null || pair.rhsName !== null);
  const touched = named.filter((pair) => pair.changes.length > 0).length;
  return touched > 0 ? ` in ${touched} of ${counted(named.length, 'function')}` : '';
}

function coarseNote({ coarse }: Diff): string[] {
  if (coarse.length === 0) return [];
  const names = [...new Set(coarse.map((region) => region.function ?? '<root>'))];
  const listed =
    names.slice(0, 3).join(', ') + (names.length > 3 ? ` and ${names.length - 3} more` : '');
  return [`Too unlike to align, so paired by position: parts of ${escapeControls(listed)}`];
}

function statLines(changed: readonly FunctionView[]): string[] {
  const titles = changed.map((pair) => titleOf(pair) || '<root>');
  const width = titles.reduce((most, { length }) => Math.max(most, length), 0);
  return changed.map((pair, i) => {
    const isLone = (pair.lhsName === null) !== (pair.rhsName === null);
    const changes = pair.changes.map(({ change }) => change);
    const what = isLone ? `function ${changes[0].kind}` : tally(changes);
    return `  ${titles[i].padEnd(Math.min(width, WIDEST_ALIGNED_NAME))}  ${what}`;
  });
}

/** A count, then each rewrite with the lines that show it. It has no newline at its end. */
export function formatDiff(view: DiffView, options: FormatOptions = {}): string {
  if (!Array.isArray((view as Partial<DiffView> | null)?.functions)) {
    throw badArgument('the view', 'the result of diffView', view);
  }
  const format = checkedFormat(options);
  const { changes, equal, approximate, notCompared = [] } = view.diff;
  const caveat = approximate ? ' (approximate)' : '';
  const omissions = notComparedLines(notCompared);
  if (equal) return [`no changes${caveat}`, ...omissions].join('\n');

  const titled = (title: string, lines: readonly string[]): string =>
    [
      paintWith(format.color)('bold', title) + caveat,
      ...omissions,
      ...coarseNote(view.diff),
      ...lines,
    ].join('\n');
  const { report } = (changes.length > 0 ? reportOf(changes[0]) : undefined) ?? {};
  // The rewrites are those of the whole diff, so a part of it is shown change by change.
  if (report?.view.functions === view.functions && ['summary', 'rewrites'].includes(format.mode)) {
    const title = `${counted(report.rewrites.length, 'rewrite')}${scopeOf(view)}`;
    return titled(
      title,
      format.mode === 'summary' ? summaryLines(report) : rewriteLines(report, format),
    );
  }
  const changed = view.functions.filter((pair) => pair.changes.length > 0);
  const title = `${counted(changes.length, 'change')}${scopeOf(view)} (${tally(changes)})`;
  return titled(title, format.mode === 'stat' ? statLines(changed) : eachLines(changed, format));
}
