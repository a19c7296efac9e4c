// One run as a table: what each pass did to each function.
import type { FunctionChange, PassTrace } from 'irlens';
import { counted } from '../../components/counted.js';
import { type OpenRun, stageKey } from '../../state/session.js';
import { type Cell, type Column, type Table, titleOf, withKeys } from './table.js';

function cellOf({ kind, edits, lhsName, rhsName }: FunctionChange): Cell {
  const [sign, words] = {
    changed: [edits > 999 ? '1k+' : String(edits), counted(edits, 'change')],
    added: ['+', 'added'],
    removed: ['−', 'removed'],
    renamed: ['→', `renamed to ${rhsName}`],
  }[kind];
  const file = rhsName === null && lhsName !== null ? 'a' : undefined;
  return { kind, sign, words, opens: { function: rhsName ?? lhsName ?? undefined, file } };
}

export function traceTable(run: OpenRun, { steps, functions }: PassTrace): Table {
  const columns: Column[] = [];
  const changes = functions.map(() => new Map<Column, FunctionChange>());
  for (const step of steps) {
    if (step.base === null) continue;
    const files = [stageKey(run, step.base), stageKey(run, step.file)] as const;
    const title = (step.before ? 'before ' : '') + step.pass + (step.failed ? ' (failed)' : '');
    const column = { key: step.file, title, files };
    columns.push(column);
    for (const change of step.changes) changes[change.history].set(column, change);
  }
  const places = new Map(columns.map((column, place) => [column, place]));
  const rows = functions.map(({ names, initial }, history) => ({
    title: titleOf(names),
    events: [...changes[history].keys()],
    cellAt(column: Column): Cell {
      const own = changes[history];
      if (own.has(column)) return cellOf(own.get(column)!);
      const latest = [...own].findLast(([at]) => places.get(at)! < places.get(column)!)?.[1];
      return (latest ? latest.kind !== 'removed' : initial)
        ? { kind: 'same', sign: '·', words: 'unchanged' }
        : { kind: 'absent', sign: '', words: 'not there' };
    },
  }));
  const legend = 'A number counts changes; + added, − removed, → renamed, · unchanged.';
  return { columns, rows: withKeys(rows), legend };
}
