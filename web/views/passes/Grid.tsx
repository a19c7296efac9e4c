// Draws only the cells in sight, and the current one.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useViewport } from '../../components/use-viewport.js';
import type { Column, Row, Table } from './table.js';

/** In pixels. */
const [ROW, COLUMN, MOST_NAMES, HEAD] = [26, 38, 320, 150];
const SPARE = 4;

type Position = readonly [row: number, column: number];

interface Props {
  table: Table;
  /** Where the focus starts; without it, the grid does not take the focus. */
  start?: Position;
  onOpen: (row: Row, column: Column) => void;
}

function inSight(offset: number, extent: number, size: number, count: number, current: number) {
  const first = Math.max(Math.floor(offset / size) - SPARE, 0);
  const end = Math.min(Math.ceil((offset + extent) / size) + SPARE, count);
  const places = Array.from({ length: Math.max(end - first, 0) }, (_, i) => first + i);
  return [...new Set([...places, current])].sort((a, b) => a - b);
}

const within = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export function Grid({ table: { rows, columns, legend }, start, onOpen }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [[row, column], setPosition] = useState<Position>(start ?? [0, 0]);
  const sight = useViewport(box);
  const names = Math.min(MOST_NAMES, Math.round(sight.width / 3));
  useLayoutEffect(() => start && box.current!.focus(), []);
  useLayoutEffect(() => {
    const grid = box.current!;
    const [top, left] = [row * ROW, column * COLUMN];
    grid.scrollTop = within(grid.scrollTop, top + HEAD + ROW - grid.clientHeight, top);
    grid.scrollLeft = within(grid.scrollLeft, left + names + COLUMN - grid.clientWidth, left);
  }, [row, column]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.altKey || event.metaKey) return;
    const page = Math.max(Math.floor((sight.height - HEAD) / ROW), 1);
    const moves: Partial<Record<string, Position>> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - page, column],
      PageDown: [row + page, column],
      Home: [event.ctrlKey ? 0 : row, 0],
      End: [event.ctrlKey ? Infinity : row, Infinity],
    };
    const to = moves[event.key];
    if (to) setPosition([within(to[0], 0, rows.length - 1), within(to[1], 0, columns.length - 1)]);
    else if (event.key === 'Enter' || event.key === ' ') onOpen(rows[row], columns[column]);
    else return;
    event.preventDefault();
  };

  const shownColumns = inSight(sight.left, sight.width, COLUMN, columns.length, column);
  const width = names + columns.length * COLUMN + HEAD;
  const place = (c: number) => ({ left: names + c * COLUMN, width: COLUMN });
  const px = (sizes: Record<string, number>) =>
    Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, `${size}px`]));
  const words = (r: number, c: number) =>
    `${rows[r].title}, ${columns[c].title}: ${rows[r].cellAt(columns[c]).words}`;

  return (
    <>
      <div
        ref={box}
        class="passes-grid"
        role="grid"
        tabIndex={0}
        aria-label="Functions by pass"
        aria-rowcount={rows.length + 1}
        aria-colcount={columns.length + 1}
        aria-activedescendant={`cell-${row}-${column}`}
        onKeyDown={onKeyDown}
      >
        <div role="rowgroup" style={px({ width, height: HEAD + rows.length * ROW })}>
          <div role="row" class="passes-head" aria-rowindex={1} style={px({ height: HEAD })}>
            <div
              role="columnheader"
              class="passes-name"
              aria-colindex={1}
              style={px({ width: names })}
            >
              Function
            </div>
            {shownColumns.map((c) => (
              <div
                key={c}
                role="columnheader"
                class={c === column ? 'passes-pass current' : 'passes-pass'}
                aria-colindex={c + 2}
                style={px(place(c))}
              >
                <span title={columns[c].files[1]}>{columns[c].title}</span>
              </div>
            ))}
          </div>
          {inSight(sight.top, sight.height, ROW, rows.length, row).map((r) => (
            <div
              key={r}
              role="row"
              class={r === row ? 'passes-row current' : 'passes-row'}
              aria-rowindex={r + 2}
              style={px({ top: HEAD + r * ROW, height: ROW, lineHeight: ROW })}
            >
              <div
                role="rowheader"
                class="passes-name"
                aria-colindex={1}
                title={rows[r].title}
                style={px({ width: names })}
              >
                {rows[r].title}
              </div>
              {shownColumns.map((c) => {
                const { kind, sign } = rows[r].cellAt(columns[c]);
                return (
                  <div
                    key={c}
                    id={`cell-${r}-${c}`}
                    role="gridcell"
                    class="passes-cell"
                    data-kind={kind}
                    aria-colindex={c + 2}
                    aria-selected={r === row && c === column}
                    aria-label={words(r, c)}
                    title={words(r, c)}
                    style={px(place(c))}
                    onClick={() => {
                      setPosition([r, c]);
                      onOpen(rows[r], columns[c]);
                    }}
                  >
                    {sign}
                  </div>
                );
              })}
            </div>
          ))}
        </div>
      </div>
      <p class="passes-foot">
        <span>{words(row, column)}</span>
        <span class="muted">{legend} Enter opens the diff.</span>
      </p>
    </>
  );
}
