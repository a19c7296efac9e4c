import type { RefObject } from 'preact';
import { useViewport } from '../use-viewport.js';
import { ROW_HEIGHT } from './CodePane.js';
import { type Item, itemOfRow } from './folds.js';

type Extent = readonly [firstRow: number, lastRow: number];

/** Rows of the left text that became rows of the right one. */
export type RowLink = readonly [left: Extent, right: Extent];

interface Props {
  readonly links: readonly RowLink[];
  readonly current: RowLink | undefined;
  readonly items: readonly Item[];
  readonly scroller: RefObject<HTMLDivElement>;
}

const WIDTH = 36;

/** The strip between two texts, with a band for each link that passes the part in sight. */
export function Links({ links, current, items, scroller }: Props) {
  const { top, height } = useViewport(scroller);
  const bands = links.map((link) => {
    const [[a, b], [c, d]] = link.map(([first, last]) => [
      itemOfRow(items, first) * ROW_HEIGHT - top,
      (itemOfRow(items, last) + 1) * ROW_HEIGHT - top,
    ]);
    if (Math.max(b, d) < 0 || Math.min(a, c) > height) return null;
    const half = WIDTH / 2;
    return (
      <path
        class={link === current ? 'is-current' : undefined}
        d={`M0 ${a}C${half} ${a} ${half} ${c} ${WIDTH} ${c}V${d}C${half} ${d} ${half} ${b} 0 ${b}Z`}
      />
    );
  });
  return (
    <svg class="code-links" width={WIDTH} aria-hidden="true">
      {bands}
    </svg>
  );
}
