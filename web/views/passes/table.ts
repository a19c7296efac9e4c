// A trace as rows of functions and columns of passes.
import type { FunctionChange, PassStep, PassTrace } from 'irlens';

export interface Column {
  /** Its place in the trace's steps. */
  readonly index: number;
  readonly step: PassStep;
  readonly title: string;
}

export interface Row {
  /** Its place in the trace's functions. */
  readonly history: number;
  readonly title: string;
  readonly initial: boolean;
  /** By the place of their step, in order. */
  readonly changes: Map<number, FunctionChange>;
}

export interface Table {
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
}

interface Cell {
  readonly kind: FunctionChange['kind'] | 'same' | 'absent';
  readonly sign: string;
  readonly words: string;
  readonly change?: FunctionChange;
}

export function tableOf({ steps, functions }: PassTrace, filter: string, all: boolean): Table {
  const every = functions.map(({ names, initial }, history): Row => {
    return { history, title: names.join(' → ') || 'Top level', initial, changes: new Map() };
  });
  steps.forEach(({ changes }, index) => {
    for (const change of changes) every[change.history].changes.set(index, change);
  });
  const rows = every.filter(({ title }) => title.toLowerCase().includes(filter.toLowerCase()));
  const active = new Set(rows.flatMap(({ changes }) => [...changes.keys()]));
  const columns = steps
    .map((step, index) => ({ index, step, title: (step.before ? 'before ' : '') + step.pass }))
    .filter(({ index, step }) => step.base !== null && (all || active.has(index)));
  return { rows, columns };
}

function isPresent({ initial, changes }: Row, index: number): boolean {
  const latest = [...changes].findLast(([at]) => at < index)?.[1];
  return latest ? latest.kind !== 'removed' : initial;
}

export function cellAt(row: Row, { index }: Column): Cell {
  const change = row.changes.get(index);
  if (!change) {
    return isPresent(row, index)
      ? { kind: 'same', sign: '·', words: 'unchanged' }
      : { kind: 'absent', sign: '', words: 'not there' };
  }
  const { kind, edits, rhsName } = change;
  const [sign, words] = {
    changed: [
      edits > 999 ? '1k+' : String(edits),
      `${edits} ${edits === 1 ? 'change' : 'changes'}`,
    ],
    added: ['+', 'added'],
    removed: ['−', 'removed'],
    renamed: ['→', `renamed to ${rhsName}`],
  }[kind];
  return { kind, sign, words, change };
}
