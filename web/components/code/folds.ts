/** A stretch of rows that is not shown. */
export interface Fold {
  readonly from: number;
  readonly to: number;
}

/** A row's number, or a fold. */
export type Item = number | Fold;

const CONTEXT = 3;
const SHORTEST_FOLD = 4;

/** Folds all but the rows near a notable one. A fold that holds one of `opened` is open. */
export function foldRows(
  count: number,
  notable: Iterable<number>,
  opened: ReadonlySet<number>,
): Item[] {
  const kept = new Uint8Array(count);
  for (const row of notable) kept.fill(1, Math.max(row - CONTEXT, 0), row + CONTEXT + 1);
  const items: Item[] = [];
  for (let from = 0, to = 0; from < count; from = to) {
    while (to < count && kept[to] === kept[from]) to++;
    let isOpen = kept[from] === 1 || to - from < SHORTEST_FOLD;
    for (let row = from; row < to && !isOpen; row++) isOpen = opened.has(row);
    if (!isOpen) items.push({ from, to });
    else for (let row = from; row < to; row++) items.push(row);
  }
  return items;
}

/** The index of the item that shows or holds `row`. */
export function itemOfRow(items: readonly Item[], row: number): number {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    const item = items[middle];
    if ((typeof item === 'number' ? item : item.to - 1) >= row) high = middle;
    else low = middle + 1;
  }
  return low;
}
