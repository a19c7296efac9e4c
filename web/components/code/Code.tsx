import { type ComponentChildren, createRef } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Range } from '../../protocol/listing.js';
import { params } from '../../state/route.js';
import { CodeBar, hitsOf } from './CodeBar.js';
import { CodePane, ROW_HEIGHT, showColumns } from './CodePane.js';
import { Links, type RowLink } from './Links.js';
import type { Column } from './column.js';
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
  /** Drawn between two columns. */
  readonly links?: readonly RowLink[];
  readonly currentLink?: RowLink;
  /** Shown between the search bar and the text. */
  readonly heading?: ComponentChildren;
  /** More buttons for the search bar. */
  readonly actions?: ComponentChildren;
}

/** One text, or two that scroll together. Give it a new `key` for a new text. */
export function Code(props: Props) {
  const { columns, notable, target, links = [] } = props;
  const scrollers = useMemo(() => columns.map(() => createRef<HTMLDivElement>()), [columns.length]);
  const [lit, setLit] = useState<number>();
  const [opened, setOpened] = useState<ReadonlySet<number>>(new Set());
  // After a jump sideways to a mark, the lines around it stay put until the user scrolls.
  const [isPinned, setPinned] = useState(false);
  const rowCount = columns[0].lineOfRow.length;
  const { find } = params.value;
  const hits = useMemo(() => hitsOf(columns, find), [columns[0].listing, find]);
  const [stepped, setStepped] = useState({ hits, position: 0 });
  const position = stepped.hits === hits ? stepped.position : 0;
  const hit = hits.at(position);
  const items = useMemo(
    () =>
      notable
        ? foldRows(rowCount, [...notable, target?.row ?? 0, ...hits.map(({ row }) => row)], opened)
        : Array.from({ length: rowCount }, (_, row) => row),
    [rowCount, notable, opened, target?.row, hits],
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

  const reveal = (row: number, ranges: Target['ranges']) => {
    const top = itemOfRow(items, row) * ROW_HEIGHT;
    scrollers.forEach(({ current: pane }, i) => {
      if (pane === null) return;
      const below = top - pane.scrollTop;
      if (below < 0 || below > pane.clientHeight - 3 * ROW_HEIGHT) {
        pane.scrollTop = top - pane.clientHeight / 3;
      }
      showColumns(pane, ranges[i] ?? { start: 0, end: 0 }, 0);
    });
    remember();
  };
  // Folding or unfolding everything moves the target too.
  useLayoutEffect(() => {
    if (target === undefined) return;
    reveal(target.row, target.ranges);
    setPinned(columns.length > 1);
  }, [target?.key, notable === undefined, hits.length === 0]);
  useLayoutEffect(() => {
    if (hit === undefined) return;
    reveal(hit.row, [hit, hit]);
    setPinned(false);
  }, [hit]);

  const panes = columns.map((column, i) => (
    <CodePane
      key={i}
      column={column}
      items={items}
      scroller={scrollers[i]}
      lit={lit}
      hits={hits.filter((each) => each.column === i)}
      currentHit={hit}
      onLight={setLit}
      onUnfold={({ from }) => setOpened(new Set([...opened, from]))}
      onScroll={() => follow(i)}
    />
  ));
  return (
    <>
      <CodeBar
        columns={columns}
        count={find?.trim() ? hits.length : undefined}
        position={position}
        onStep={(by) =>
          setStepped({ hits, position: (position + by + hits.length) % (hits.length || 1) })
        }
      >
        {props.actions}
      </CodeBar>
      {props.heading}
      <div class={isPinned ? 'code is-pinned' : 'code'}>
        {panes[0]}
        {links.length > 0 && (
          <Links links={links} current={props.currentLink} items={items} scroller={scrollers[0]} />
        )}
        {panes[1]}
      </div>
    </>
  );
}
