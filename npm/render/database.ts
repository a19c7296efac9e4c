// `formatDiff` as users get it: for two databases, each changed workload heads its own changes.
import { counted, escapeControls, type Paint, paintWith } from '../base/terminal.js';
import type { DatabaseView, WorkloadPair } from '../ops/database/diff.js';
import { formatDiff as formatValues } from './diff.js';
import { checkedFormat, type FormatOptions } from './format-options.js';
import { notComparedLines } from './not-compared.js';
import { workloadName, workloadTally } from './workload-names.js';

const STYLES = { same: 'dim', changed: 'yellow', added: 'green', removed: 'red' } as const;
const INDENT = '    ';

function statusOf({ status }: WorkloadPair, paint: Paint): string {
  return paint(STYLES[status], status.padEnd('changed'.length));
}

/** One, or the left and the right when they differ. */
function descriptionsOf({ lhs, rhs }: WorkloadPair): string[] {
  return [...new Set([lhs, rhs].flatMap((label) => label?.description ?? []))].map(escapeControls);
}

function listing(pairs: readonly WorkloadPair[], paint: Paint): string[] {
  const names = pairs.map(({ lhs, rhs }) => workloadName(lhs, rhs));
  const width = names.reduce((most, { length }) => Math.max(most, length), 0);
  return pairs.flatMap((pair, i) => {
    const [first, second] = descriptionsOf(pair);
    const count = pair.status === 'changed' ? `  (${counted(pair.changeCount, 'change')})` : '';
    const line = `  ${statusOf(pair, paint)}  ${names[i].padEnd(width)}  ${first}${count}`;
    const margin = '  changed  '.length + width;
    return second === undefined ? line : [line, `${' '.repeat(margin)}→ ${second}`];
  });
}

/** A count, then each rewrite with the lines that show it. It has no newline at its end. */
export function formatDiff(view: DatabaseView, options: FormatOptions = {}): string {
  const views = (view as Partial<DatabaseView> | null)?.workloads;
  if (!views || !view.diff.workloads) return formatValues(view, options);
  const format = checkedFormat(options);
  let room = format.maxChanges;
  const { equal, approximate, workloads: pairs } = view.diff;
  const caveat = approximate ? ' (approximate)' : '';
  const omissions = notComparedLines(view.diff.notCompared ?? []);
  if (equal) return [`no changes; ${workloadTally(pairs)}${caveat}`, ...omissions].join('\n');

  const paint = paintWith(format.color);
  const listed = Object.keys(STYLES).flatMap((status) => pairs.filter((p) => p.status === status));
  const parts = [[paint('bold', workloadTally(pairs)) + caveat], omissions, listing(listed, paint)];
  if (format.mode === 'stat') return parts.flat().join('\n');

  let unshown = 0;
  pairs.forEach((pair, i) => {
    const inner = views[i];
    if (!inner || pair.status !== 'changed') return;
    if (room === 0) {
      unshown += pair.changeCount;
      return;
    }
    const width = format.width - INDENT.length;
    const text = formatValues(inner, {
      ...options,
      width,
      maxChanges: room === Infinity ? undefined : room,
    });
    room = Math.max(room - pair.changeCount, 0);
    const title = `${workloadName(pair.lhs, pair.rhs)}  ${descriptionsOf(pair)[0]}`;
    parts.push(
      ['', paint('bold', title)],
      text.split('\n').map((line) => line && INDENT + line),
    );
  });
  if (unshown > 0) parts.push(['', `… ${counted(unshown, 'change')} in other workloads`]);
  return parts.flat().join('\n');
}
