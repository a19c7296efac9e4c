// Above a text: search and Copy.
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { showError } from '../../state/tasks.js';
import { SearchBox } from '../SearchBox.js';
import type { Column, Hit } from './column.js';

/** A single letter is found a million times in a long function. */
const MOST_HITS = 5000;

/** In reading order, whatever the case. */
export function hitsOf(columns: readonly Column[], typed = ''): Hit[] {
  if (typed.trim() === '') return [];
  const pattern = new RegExp(typed.trim().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi');
  const hits: Hit[] = [];
  for (let row = 0; row < columns[0].lineOfRow.length && hits.length < MOST_HITS; row++) {
    columns.forEach(({ listing, lineOfRow }, column) => {
      for (const { index, 0: text } of (listing.lines[lineOfRow[row]] ?? '').matchAll(pattern)) {
        hits.push({ row, column, start: index, end: index + text.length });
      }
    });
  }
  return hits;
}

function CopyButton({ label, lines }: { label: string; lines: readonly string[] }) {
  const [isDone, setDone] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDone(false), 1500);
    return () => clearTimeout(timer);
  }, [isDone]);
  const copy = async () => {
    await navigator.clipboard.writeText(lines.join('\n'));
    setDone(true);
  };
  return (
    <button disabled={lines.length === 0} onClick={() => void copy().catch(showError)}>
      {isDone ? 'Copied' : label}
    </button>
  );
}

interface Props {
  readonly columns: readonly Column[];
  /** Undefined while nothing is looked for. */
  readonly count: number | undefined;
  readonly position: number;
  readonly onStep: (by: number) => void;
  readonly children?: ComponentChildren;
}

export function CodeBar({ columns, count, position, onStep, children }: Props) {
  const labels = columns.length > 1 ? ['Copy left', 'Copy right'] : ['Copy'];
  return (
    <div class="toolbar code-bar">
      <SearchBox
        param="find"
        label="Find in the code"
        onEnter={(backwards) => onStep(backwards ? -1 : 1)}
      />
      <span class="muted" role="status">
        {count === 0 && 'No match'}
        {!!count && `${position + 1} of ${count}${count >= MOST_HITS ? ' or more' : ''}`}
      </span>
      {!!count && (
        <>
          <button aria-label="Previous match" onClick={() => onStep(-1)}>
            ‹
          </button>
          <button aria-label="Next match" onClick={() => onStep(1)}>
            ›
          </button>
        </>
      )}
      <span class="spacer" />
      {children}
      {columns.map(({ listing }, i) => (
        <CopyButton key={i} label={labels[i]} lines={listing.lines} />
      ))}
    </div>
  );
}
