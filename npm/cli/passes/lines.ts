// A trace as text for a terminal.
import type { FunctionChange, PassStep, PassTrace } from 'irlens';
import { counted, escapeControls, type Paint } from '../text.js';

const KINDS = {
  changed: ['~', 'yellow'],
  renamed: ['>', 'yellow'],
  added: ['+', 'green'],
  removed: ['-', 'red'],
} as const;

/** Of each kind, for one pass. */
const MOST_LISTED = 8;

const CHIEF_REWRITES = 2;

const passes = (count: number) => `${count} ${count === 1 ? 'pass' : 'passes'}`;

function describe({ kind, lhsName, rhsName, edits }: FunctionChange): string {
  const name = kind === 'renamed' ? `${lhsName} → ${rhsName}` : (rhsName ?? lhsName);
  const isEdited = kind === 'changed' || (kind === 'renamed' && edits > 0);
  const size = isEdited ? ` (${counted(edits, 'change')})` : '';
  return escapeControls(name ?? '(top level)') + size;
}

function byKind({ changes }: PassStep) {
  return (Object.keys(KINDS) as (keyof typeof KINDS)[])
    .map((kind) => ({ kind, members: changes.filter((change) => change.kind === kind) }))
    .filter(({ members }) => members.length > 0);
}

export function heading(step: PassStep, paint: Paint): string {
  const { pass, file, before, base, afterGap } = step;
  const title = before ? `before ${pass}` : step.failed ? `${pass} (failed)` : pass;
  const tally = byKind(step).map(({ kind, members }) => `${members.length} ${kind}`);
  const idle = step.discarded ? 'discarded by the pass around it' : 'no changes';
  const outcome = base === null ? 'the first dump' : tally.join(', ') || idle;
  const gap = afterGap ? `; since ${base}, across unreadable dumps` : '';
  const place = paint('dim', `(${escapeControls(file)})`);
  return `${paint('bold', escapeControls(title))} ${place}: ${outcome}${escapeControls(gap)}`;
}

export function rewriteLines({ rewrites }: PassStep, paint: Paint, all: boolean): string[] {
  const lines = rewrites
    .slice(0, all ? undefined : CHIEF_REWRITES)
    .map(({ summary }) => `  ${escapeControls(summary)}`);
  const rest = rewrites.length - lines.length;
  if (rest > 0) lines[lines.length - 1] += paint('dim', `; and ${counted(rest, 'more rewrite')}`);
  return lines;
}

export function functionLines(step: PassStep, paint: Paint, all: boolean): string[] {
  return byKind(step).flatMap(({ kind, members }) => {
    const [sign, style] = KINDS[kind];
    const shown =
      all || members.length <= MOST_LISTED + 1 ? members : members.slice(0, MOST_LISTED);
    const texts = shown.map(describe);
    if (shown !== members)
      texts.push(paint('dim', `… ${members.length - shown.length} more ${kind}`));
    return texts.map((text) => `  ${paint(style, sign)} ${text}`);
  });
}

/** `subject` is what the trace was narrowed to, if anything. */
export function summary({ steps, unreadable }: PassTrace, all: boolean, subject?: string): string {
  const run = steps.filter(({ base, before }) => base !== null && !before);
  const busy = run.filter(({ changes }) => changes.length > 0).length;
  const discarded = run.filter((step) => step.discarded).length;
  const idle = run.length - busy - discarded;
  const lost = unreadable.filter(({ replacement }) => replacement === null).length;
  return [
    `${busy} of ${passes(run.length)} changed ${subject ?? 'something'}`,
    ...(idle > 0 && !all ? [`${counted(idle, 'no-op')} hidden (--all shows them)`] : []),
    ...(discarded > 0 ? [`${counted(discarded, 'result')} discarded by an outer pass`] : []),
    ...(lost > 0 ? [`${counted(lost, 'file')} unreadable`] : []),
    ...(steps.some((step) => step.approximate) ? ['approximate'] : []),
  ].join('; ');
}
