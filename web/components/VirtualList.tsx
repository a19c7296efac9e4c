import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { useViewport } from './use-viewport.js';

interface Props<T> {
  readonly label: string;
  readonly role: 'listbox' | 'tree';
  readonly items: readonly T[];
  /** The index of the chosen item, or -1. It is kept in sight. */
  readonly chosen: number;
  readonly onChoose: (item: T, how: 'click' | 'key') => void;
  readonly heightOf: (item: T) => number;
  readonly render: (item: T) => ComponentChildren;
  readonly attributesOf?: (item: T) => JSX.HTMLAttributes<HTMLDivElement>;
  /** Items that the arrow keys step over, such as headings. */
  readonly isSkipped?: (item: T) => boolean;
  readonly onKeyDown?: (event: KeyboardEvent) => void;
}

const OVERSCAN = 200;

/** A list of any length that draws only what is in sight, and is one stop for the Tab key. */
export function VirtualList<T>(props: Props<T>) {
  const { items, chosen, heightOf, onChoose } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const { top, height } = useViewport(scroller);
  const tops = useMemo(() => {
    const sums = [0];
    for (const item of items) sums.push(sums[sums.length - 1] + heightOf(item));
    return sums;
  }, [items, heightOf]);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (element === null || chosen < 0) return;
    const least = tops[chosen + 1] - element.clientHeight;
    const most = tops[Math.max(chosen - 1, 0)];
    element.scrollTop = Math.min(Math.max(element.scrollTop, least), most);
  }, [chosen, height]);

  const onKeyDown = (event: KeyboardEvent) => {
    const moves: Partial<Record<string, [from: number, step: number]>> = {
      ArrowDown: [chosen + 1, 1],
      ArrowUp: [chosen - 1, -1],
      Home: [0, 1],
      End: [items.length - 1, -1],
    };
    const move = moves[event.key];
    if (move === undefined) return props.onKeyDown?.(event);
    event.preventDefault();
    let index = move[0];
    while (index in items && props.isSkipped?.(items[index])) index += move[1];
    if (index in items) onChoose(items[index], 'key');
  };

  const first = Math.max(
    tops.findLastIndex((at) => at <= top - OVERSCAN),
    0,
  );
  const shown: number[] = [];
  for (let i = first; i < items.length && tops[i] < top + height + OVERSCAN; i++) shown.push(i);
  return (
    <div
      ref={scroller}
      class="virtual-list"
      role={props.role}
      aria-label={props.label}
      aria-activedescendant={shown.includes(chosen) ? `${id}-${chosen}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: tops[items.length] }}>
        {shown.map((i) => (
          <div
            key={i}
            id={`${id}-${i}`}
            class="virtual-item"
            role={props.role === 'tree' ? 'treeitem' : 'option'}
            aria-selected={i === chosen}
            style={{ top: tops[i], height: tops[i + 1] - tops[i] }}
            onClick={() => onChoose(items[i], 'click')}
            {...props.attributesOf?.(items[i])}
          >
            {props.render(items[i])}
          </div>
        ))}
      </div>
    </div>
  );
}
