import { createRef } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Range } from '../../protocol/listing.js';
import { CodePane, type Column, ROW_HEIGHT, showColumns } from './CodePane.js';
import { foldRows, itemOfRow } from './folds.js';
import './code.css';

/** A place to scroll to whenever `key` changes. */
export interface Target {
  readonly key: string;
  readonly row: number;
  /** What to bring into sight in each column. */
  readonly ranges: readonly (Range | undefined)[];
}

interface Props {
  readonly columns: readonly Column[];
  /** Rows far from all of these are folded. With none given, nothing is. */
  readonly notable?: readonly number[];
  readonly target?: Target;
}

/** One text, or two that scroll together. Give it a new `key` for a new text. */
export function Code({ columns, notable, target }: Props) {
  const scrollers = useMemo(() => columns.map(() => createRef<HTMLDivElement>()), [columns.length]);
  const [lit, setLit] = useState<number>();
  const [opened, setOpened] = useState<ReadonlySet<number>>(new Set());
  // After a jump sideways to a mark, the lines around it stay put until the user scrolls.
  const [isPinned, setPinned] = useState(false);
  const rowCount = columns[0].lineOfRow.length;
  const items = useMemo(
    () =>
      notable
        ? foldRows(rowCount, target ? [...notable, target.row] : notable, opened)
        : Array.from({ length: rowCount }, (_, row) => row),
    [rowCount, notable, opened, target?.row],
  );

  // Where each pane was last seen or put, so that only the user's scrolling is passed on.
  const known = useRef<{ top: number; left: number }[]>([]);
  const remember = () => {
    known.current = scrollers.map(({ current }) => ({
      top: current?.scrollTop ?? 0,
      left: current?.scrollLeft ?? 0,
    }));
  };
  const follow = (index: number) => {
    const leader = scrollers[index].current;
    const before = known.current.at(index);
    if (leader?.scrollLeft !== before?.left) setPinned(false);
    for (const { current: other } of scrollers) {
      if (!leader || !other || other === leader) continue;
      if (leader.scrollTop !== before?.top) other.scrollTop = leader.scrollTop;
      if (leader.scrollLeft !== before?.left) other.scrollLeft = leader.scrollLeft;
    }
    remember();
  };

  useLayoutEffect(() => {
    if (target === undefined) return;
    const top = itemOfRow(items, target.row) * ROW_HEIGHT;
    scrollers.forEach(({ current: pane }, i) => {
      if (pane === null) return;
      const below = top - pane.scrollTop;
      if (below < 0 || below > pane.clientHeight - 3 * ROW_HEIGHT) {
        pane.scrollTop = top - pane.clientHeight / 3;
      }
      showColumns(pane, target.ranges[i] ?? { start: 0, end: 0 }, 0);
    });
    remember();
    setPinned(columns.length > 1);
  }, [target?.key]);

  return (
    <div class={isPinned ? 'code is-pinned' : 'code'}>
      {columns.map((column, i) => (
        <CodePane
          key={i}
          column={column}
          items={items}
          scroller={scrollers[i]}
          lit={lit}
          onLight={setLit}
          onUnfold={({ from }) => setOpened(new Set([...opened, from]))}
          onScroll={() => follow(i)}
        />
      ))}
    </div>
  );
}
