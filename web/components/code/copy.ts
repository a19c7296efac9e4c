// A pane draws only part of a long line and none of a folded one, so a selection is copied from the
// text itself.
import type { Column } from './column.js';
import type { Item } from './folds.js';

/** The row and column at one end of a selection. Past what is drawn of a line lies all the rest. */
function placeOf(node: Node, offset: number, items: readonly Item[], isEnd: boolean) {
  const element = (node instanceof Element ? node : node.parentElement)?.closest('[data-index]');
  if (!element) return undefined;
  const item = items[Number(element.getAttribute('data-index'))];
  const code = element.querySelector('code');
  const row = typeof item === 'number' ? item : item.from;
  if (!code) return { row, column: 0 };
  const before = document.createRange();
  before.setStart(code, 0);
  before.setEnd(node, offset);
  const { length } = before.toString();
  if (length === 0) return { row, column: 0 };
  if (isEnd && length >= code.textContent.length) return { row, column: Infinity };
  return { row, column: Number(code.dataset.skipped) + length };
}

/** Undefined unless the selection lies within the rows of `pane`. */
export function selectedText(pane: Element, column: Column, items: readonly Item[]) {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  // Firefox splits a selection around the gutters, which cannot be selected.
  const [first, last] = [0, selection.rangeCount - 1].map((i) => selection.getRangeAt(i));
  if (!pane.contains(first.startContainer) || !pane.contains(last.endContainer)) return undefined;
  const from = placeOf(first.startContainer, first.startOffset, items, false);
  const to = placeOf(last.endContainer, last.endOffset, items, true);
  if (!from || !to) return undefined;
  const lines: string[] = [];
  for (let row = from.row; row <= to.row; row++) {
    if (column.lineOfRow[row] < 0) continue;
    const text = column.listing.lines[column.lineOfRow[row]];
    lines.push(
      text.slice(row === from.row ? from.column : 0, row === to.row ? to.column : Infinity),
    );
  }
  return lines.join('\n');
}
