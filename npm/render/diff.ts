// A diff as text for a terminal.
import { checkedSwitch, checkOptionNames } from '../base/arguments.js';
import { badArgument } from '../base/errors.js';
import { counted, escapeControls, type Paint, paintWith } from '../base/terminal.js';
import type { Change, ChangeKind, Diff } from '../ops/diff/diff.js';
import type { DiffView, FunctionView, LocatedChange, SideBySide } from '../ops/diff/view.js';
import { formatHunk } from './hunk.js';
import { checkedCount, checkedLayout, type Layout, LAYOUT_OPTIONS } from './layout.js';

/** How much `formatDiff` shows, and how it lays that out. */
export interface FormatOptions extends Layout {
  /** One line a function, instead of the changes. */
  stat?: boolean;
  /** The most changes to show; the rest are counted. All by default. */
  maxChanges?: number;
}

const KIND_STYLES = {
  changed: 'yellow',
  added: 'green',
  removed: 'red',
  moved: 'yellow',
  renamed: 'yellow',
} as const satisfies Record<ChangeKind, string>;

const APPROXIMATE = 'approximate: compared as TVMScript';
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

function titleOf({ lhsName, rhsName }: FunctionView): string {
  const names = new Set([lhsName, rhsName].filter((name) => name !== null));
  return escapeControls([...names].join(' → '));
}

function summaryOf({ diff, functions }: DiffView): string {
  const named = functions.filter((pair) => pair.lhsName !== null || pair.rhsName !== null);
  const touched = named.filter((pair) => pair.changes.length > 0).length;
  const scope = touched > 0 ? ` in ${touched} of ${counted(named.length, 'function')}` : '';
  return `${counted(diff.changes.length, 'change')}${scope} (${tally(diff.changes)})`;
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

function heading(pair: FunctionView, { change, label }: LocatedChange, paint: Paint): string {
  const place = [titleOf(pair), escapeControls(label ?? '')].filter(Boolean).join(' › ');
  const kind = paint(KIND_STYLES[change.kind], change.kind + (change.hidden ? ' (hidden)' : ''));
  return `${place && `${paint('bold', place)}  `}${kind}: ${escapeControls(change.reason)}`;
}

function consequenceNote({ consequences }: Change): string[] {
  const rewired = consequences.filter(({ kind }) => kind === 'rewired').length;
  const derived = consequences.length - rewired;
  const parts = [
    ...(rewired > 0 ? [`${counted(rewired, 'user')} rewired`] : []),
    ...(derived > 0 ? [`${counted(derived, 'derived type')} changed`] : []),
  ];
  return parts.length > 0 ? [`as a result: ${parts.join(', ')}`] : [];
}

function changeLines(pair: FunctionView, count: number, layout: Required<Layout>): string[] {
  const paint = paintWith(layout.color);
  let plainText: SideBySide | undefined;
  let explicitText: SideBySide | undefined;
  return pair.changes.slice(0, count).flatMap((located) => {
    const { change, explicit } = located;
    const title = ['', heading(pair, located, paint)];
    if (change.kind === 'renamed') return title;
    const plain = (plainText ??= pair.text());
    const texts = explicit ? (explicitText ??= pair.text({ explicit: true })) : plain;
    return [
      ...title,
      ...formatHunk(texts, plain, explicit ?? located, change.kind, layout),
      ...consequenceNote(change).map((note) => `       ${paint('dim', note)}`),
    ];
  });
}

/** A summary, then each change with its lines of TVMScript. It has no newline at its end. */
export function formatDiff(view: DiffView, options: FormatOptions = {}): string {
  if (!Array.isArray((view as Partial<DiffView> | null)?.functions)) {
    throw badArgument('the view', 'the result of diffView', view);
  }
  checkOptionNames(options, [...LAYOUT_OPTIONS, 'stat', 'maxChanges']);
  const layout = checkedLayout(options);
  const stat = checkedSwitch('stat', options.stat);
  const limit = checkedCount('maxChanges', options.maxChanges, Infinity);
  const caveat = view.diff.approximate ? ` (${APPROXIMATE})` : '';
  if (view.diff.equal) return `no changes${caveat}`;

  const changed = view.functions.filter((pair) => pair.changes.length > 0);
  const parts = [
    [paintWith(layout.color)('bold', summaryOf(view)) + caveat],
    coarseNote(view.diff),
  ];
  if (stat) return [...parts, statLines(changed)].flat().join('\n');
  let room = limit;
  for (const pair of changed) {
    parts.push(changeLines(pair, Math.max(room, 0), layout));
    room -= pair.changes.length;
  }
  if (room < 0) parts.push(['', `… ${counted(-room, 'more change')}`]);
  return parts.flat().join('\n');
}
