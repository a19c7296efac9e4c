import type { RefObject } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { occurrencesOn, type Range } from '../../protocol/listing.js';
import { useViewport } from '../use-viewport.js';
import { CodeLine } from './CodeLine.js';
import type { Column, Hit } from './column.js';
import { selectedText } from './copy.js';
import type { Fold, Item } from './folds.js';
import { tokensOf } from './tokens.js';

interface Props {
  readonly column: Column;
  readonly items: readonly Item[];
  readonly scroller: RefObject<HTMLDivElement>;
  readonly lit: number | undefined;
  readonly hits: readonly Hit[];
  readonly currentHit: Hit | undefined;
  readonly onLight: (variable: number | undefined) => void;
  readonly onUnfold: (fold: Fold) => void;
  readonly onScroll: () => void;
}

export const ROW_HEIGHT = 20;
/** The columns that the line numbers and signs take; see code.css. */
const GUTTER_COLUMNS = 9;
const OVERSCAN = 12;
const SIGNS = { removed: '−', added: '+', moved: '↕', hidden: '◌', follows: '~' };

function columnWidth(scroller: HTMLElement | null): number {
  return (scroller?.querySelector('.code-ruler')?.getBoundingClientRect().width ?? 0) / 100 || 8;
}

/** Scrolls sideways as little as it takes to show `range`, with some text around it. */
export function showColumns(scroller: HTMLElement, { start, end }: Range, from: number): void {
  const width = columnWidth(scroller);
  const room = scroller.clientWidth / width - GUTTER_COLUMNS;
  const margin = room / 5;
  const inSight = from / width <= start && end <= from / width + room - 1;
  scroller.scrollLeft = inSight ? from : Math.min(start - margin, end - room / 2) * width;
}

function numberIn(target: EventTarget | null, name: string): number | undefined {
  const text = (target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
  return text ? Number(text) : undefined;
}

export function CodePane(props: Props) {
  const { column, items, scroller, lit, hits, currentHit, onLight, onUnfold, onScroll } = props;
  const { listing, lineOfRow, decorations, picked } = column;
  const { top, left, height } = useViewport(scroller);
  const [cursor, setCursor] = useState<{ index: number; start: number; spoken: string }>();
  const widest = useMemo(
    () => listing.lines.reduce((most, line) => Math.max(most, line.length), 0),
    [listing],
  );

  const lineAt = (index: number) => {
    const item = items.at(index);
    return typeof item === 'number' ? lineOfRow[item] : -1;
  };
  const tokensAt = (index: number) => {
    const line = lineAt(index);
    return line < 0 ? [] : tokensOf(listing.lines[line], occurrencesOn(listing, line));
  };

  const moveCursor = (element: HTMLElement, to: number, near: number, step: number) => {
    const index = Math.min(Math.max(to, 0), items.length - 1);
    const tokens = tokensAt(index);
    const at = tokens.findLastIndex((token) => token.start <= near);
    const token = tokens.at(Math.min(Math.max(at + step, 0), tokens.length - 1));
    const text = listing.lines[lineAt(index)] ?? '';
    const whole = typeof items[index] === 'number' ? text : 'Folded lines. Enter shows them.';
    const spoken = token && step !== 0 ? text.slice(token.start, token.end) : whole.slice(0, 300);
    setCursor({ index, start: token?.start ?? near, spoken });
    onLight(token?.occurrence?.variable);
    const least = (index + 2) * ROW_HEIGHT - element.clientHeight;
    element.scrollTop = Math.min(Math.max(element.scrollTop, least), (index - 1) * ROW_HEIGHT);
    if (token) showColumns(element, token, element.scrollLeft);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const page = Math.floor(height / ROW_HEIGHT);
    const firstInSight = Math.ceil(top / ROW_HEIGHT);
    const isInSight =
      cursor && cursor.index >= firstInSight - 1 && cursor.index <= firstInSight + page;
    const current = column.current?.at(0);
    const atChange = items.findIndex((_, i) => lineAt(i) === current);
    const home =
      atChange >= firstInSight && atChange < firstInSight + page ? atChange : firstInSight;
    const { index, start } = isInSight ? cursor : { index: home, start: 0 };
    const moves: Partial<Record<string, [index: number, near: number, step: number]>> = {
      ArrowDown: [isInSight ? index + 1 : index, start, 0],
      ArrowUp: [isInSight ? index - 1 : index, start, 0],
      PageDown: [index + page, start, 0],
      PageUp: [index - page, start, 0],
      ArrowRight: [index, start, 1],
      ArrowLeft: [index, start, -1],
      Home: [index, 0, 0],
      End: [index, Infinity, 0],
    };
    const move = moves[event.key];
    const item = items.at(index);
    if (move) moveCursor(event.currentTarget as HTMLElement, ...move);
    else if (event.key !== 'Enter' || !isInSight) return;
    else if (typeof item === 'object') onUnfold(item);
    else if (lineAt(index) >= 0) column.onPick(lineAt(index), start);
    event.preventDefault();
  };

  const onClick = ({ target }: MouseEvent) => {
    const [index, start] = [numberIn(target, 'index'), numberIn(target, 'column')];
    if (index === undefined || getSelection()?.isCollapsed === false) return;
    const item = items[index];
    if (typeof item === 'object') onUnfold(item);
    if (start === undefined) return;
    setCursor({ index, start, spoken: '' });
    column.onPick(lineAt(index), start);
  };

  const onCopy = (event: ClipboardEvent) => {
    const text = selectedText(event.currentTarget as Element, column, items);
    if (text === undefined) return;
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };

  // In steps, so that a line's pieces do not change with every scrolled pixel.
  const firstColumn = Math.floor(left / columnWidth(scroller.current) / 200) * 200;
  const renderItem = (item: Item, index: number) => {
    const line = lineAt(index);
    const decoration = decorations?.get(line);
    const classes = [
      'code-row',
      typeof item === 'object' ? 'is-fold' : line < 0 && 'is-gap',
      decoration && `is-${decoration.tone}`,
      column.current?.includes(line) && 'is-current',
      cursor?.index === index && 'has-cursor',
    ].filter(Boolean);
    return (
      <div key={index} class={classes.join(' ')} data-index={index}>
        {typeof item === 'object' && (
          <span class="code-fold">⋯ Show {item.to - item.from} unchanged lines</span>
        )}
        {line >= 0 && (
          <>
            <span class="code-gutter">
              {line + listing.firstLine} <b>{decoration ? SIGNS[decoration.tone] : ' '}</b>
            </span>
            <CodeLine
              listing={listing}
              line={line}
              column={firstColumn}
              marks={decoration?.marks ?? []}
              picked={picked?.line === line ? picked : undefined}
              cursor={cursor?.index === index ? cursor.start : undefined}
              lit={lit}
              hits={hits.filter(({ row }) => row === item)}
              currentHit={currentHit}
            />
          </>
        )}
      </div>
    );
  };

  const count = Math.ceil(height / ROW_HEIGHT) + 2 * OVERSCAN;
  const first = Math.max(
    Math.min(Math.floor(top / ROW_HEIGHT) - OVERSCAN, items.length - count),
    0,
  );
  return (
    <div
      ref={scroller}
      class="code-pane"
      role="region"
      aria-label={column.label}
      aria-description="Arrow keys move between tokens, and Enter inspects one."
      tabIndex={0}
      onScroll={onScroll}
      onClick={onClick}
      onKeyDown={onKeyDown}
      onCopy={onCopy}
      onPointerOver={({ target }) => onLight(numberIn(target, 'variable'))}
      onPointerLeave={() => onLight(undefined)}
      onBlur={() => onLight(undefined)}
    >
      <div class="code-ruler" />
      <div class="visually-hidden" aria-live="polite">
        {cursor?.spoken}
      </div>
      <div
        class="code-rows"
        style={{
          height: items.length * ROW_HEIGHT,
          width: `${widest + GUTTER_COLUMNS + 4}ch`,
          paddingTop: first * ROW_HEIGHT,
        }}
      >
        {items.slice(first, first + count).map((item, i) => renderItem(item, first + i))}
      </div>
    </div>
  );
}
