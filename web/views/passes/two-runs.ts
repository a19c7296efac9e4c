// Two runs as a table: where each function starts to differ between them, and for how long.
import type { FunctionDivergence, TraceComparison } from 'irlens';
import { type OpenRun, stageKey } from '../../state/session.js';
import { type Cell, type Column, type Table, titleOf, withKeys } from './table.js';

const MOST_NAMED = 3;

export function verdictOf({ divergence, steps, vanished }: TraceComparison): string {
  if (steps.length === 0) return 'These runs have no dumps that could be compared.';
  if (!divergence) {
    return vanished.length > 0
      ? 'The runs differ for a while, but no difference lasts.'
      : 'The runs agree after every pass that could be compared.';
  }
  const { pass, functions, orderOnly } = divergence;
  const rest = functions.length - MOST_NAMED;
  const names = functions.slice(0, MOST_NAMED).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
  const where = names ? `in ${names}` : 'outside functions';
  return `The runs diverge at ${pass}, ${where}${orderOnly ? ', only in the order of statements' : ''}.`;
}

function cellOf({ names, step, until, orderOnly }: FunctionDivergence, at: number): Cell {
  if (at === until) return { kind: 'added', sign: '=', words: 'the difference is gone' };
  if (at < step || at > (until ?? Infinity)) return { kind: 'same', sign: '·', words: 'agrees' };
  // Which of its names it has by now is not on record, so the diff takes the first that it knows.
  const opens = { function: names.at(0), aliases: names.slice(1).join(' ') || undefined };
  if (at > step) return { kind: 'differs', sign: '~', words: 'still differs', opens };
  const words = `diverges${orderOnly ? ' in order only' : ''}${until === null ? '' : ', for a while'}`;
  return { kind: until === null ? 'diverges' : 'changed', sign: '≠', words, opens };
}

export function comparisonTable(runs: readonly OpenRun[], result: TraceComparison): Table {
  const columns = result.steps.map(({ pass, before, only, left, right }): Column => ({
    key: `${left} ${right}`,
    title: (before ? 'before ' : '') + pass + (only ? ` (${only} only)` : ''),
    files: [stageKey(runs[0], left), stageKey(runs[1], right)],
  }));
  const places = new Map(columns.map((column, place) => [column, place]));
  const rows = [...result.lasting, ...result.vanished].map((stretch) => ({
    title: titleOf(stretch.names),
    // Without the passes around them, the marks would say little of where a run stands.
    events: columns,
    cellAt: (column: Column) => cellOf(stretch, places.get(column)!),
  }));
  const legend = '≠ diverges here, ~ still differs, = the difference is gone, · agrees.';
  return { columns, rows: withKeys(rows), legend };
}
