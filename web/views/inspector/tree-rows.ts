// The rows of the tree: what is open, with a row to ask for each run of children not yet fetched.
import type { Route } from '../../protocol/address.js';
import type { Entry } from '../../worker/inspector/describe.js';

export interface Item {
  isOpen: boolean;
  /** By position. Sparse, since pages arrive in any order. */
  readonly children: Map<number, Item>;
  readonly entry: Entry;
  readonly parent: Item | undefined;
  readonly position: number;
  readonly depth: number;
}

export interface Gap {
  readonly parent: Item;
  readonly from: number;
  readonly to: number;
}

export type Row = Item | Gap;

export function newItem(entry: Entry, parent?: Item, position = 0): Item {
  const depth = parent ? parent.depth + 1 : 0;
  return { entry, parent, position, depth, isOpen: false, children: new Map() };
}

export function routeTo(item: Item): Route {
  const route: number[] = [];
  for (let at = item; at.parent; at = at.parent) route.push(at.position);
  return route.reverse();
}

function rowsUnder(parent: Item): Row[] {
  const rows: Row[] = [];
  let from = 0;
  for (const [position, child] of [...parent.children].sort(([a], [b]) => a - b)) {
    if (from < position) rows.push({ parent, from, to: position });
    rows.push(child);
    from = position + 1;
  }
  const to = parent.entry.childCount;
  return from < to ? [...rows, { parent, from, to }] : rows;
}

export function rowsOf(root: Item): Row[] {
  const rows: Row[] = [];
  const stack: Row[] = [root];
  for (let row = stack.pop(); row; row = stack.pop()) {
    rows.push(row);
    if ('entry' in row && row.isOpen)
      for (const under of rowsUnder(row).reverse()) stack.push(under);
  }
  return rows;
}
