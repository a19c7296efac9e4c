// What the grid shows: rows of functions, and columns of passes.
import { matches } from '../../components/SearchBox.js';

export interface Column {
  /** Names it in the URL. */
  readonly key: string;
  readonly title: string;
  /** The keys of the two dumps whose diff its cells open. */
  readonly files: readonly [string, string];
}

export interface Cell {
  readonly kind:
    'changed' | 'added' | 'removed' | 'renamed' | 'diverges' | 'differs' | 'same' | 'absent';
  readonly sign: string;
  readonly words: string;
  /** What it selects in the Diff view, if it opens. */
  readonly opens?: { readonly function?: string; readonly file?: 'a'; readonly aliases?: string };
}

export interface Row {
  /** Names it in the URL. */
  readonly key: string;
  readonly title: string;
  /** The columns in which something happens to it. */
  readonly events: readonly Column[];
  cellAt(column: Column): Cell;
}

export interface Table {
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
  readonly legend: string;
}

export const titleOf = (names: readonly string[]): string => names.join(' → ') || 'Top level';

/** Two rows may have one title: a function can be removed, and a namesake added later. */
export function withKeys(rows: readonly Omit<Row, 'key'>[]): Row[] {
  const counts = new Map<string, number>();
  return rows.map((row) => {
    const nth = (counts.get(row.title) ?? 0) + 1;
    counts.set(row.title, nth);
    return { ...row, key: nth > 1 ? `${row.title} (${nth})` : row.title };
  });
}

/** The rows that match `filter` and, unless `all` are wanted, the columns in which they change. */
export function narrowed(table: Table, filter: string | undefined, all: boolean): Table {
  const rows = table.rows.filter(({ title }) => matches(title, filter));
  const active = new Set(rows.flatMap(({ events }) => events));
  return { ...table, rows, columns: table.columns.filter((column) => all || active.has(column)) };
}
