import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Listing, occurrencesOn, type Range } from '../../protocol/listing.js';
import { tokensOf } from './tokens.js';

interface Props {
  readonly listing: Listing;
  readonly line: number;
  /** The first column in sight. Only the columns around it are drawn. */
  readonly column: number;
  readonly marks: readonly Range[];
  readonly picked: Range | undefined;
  readonly cursor: number | undefined;
  readonly lit: number | undefined;
  readonly hits: readonly Range[];
  readonly currentHit: Range | undefined;
}

const COLUMNS_AROUND = 600;

const holds = (range: Range, column: number) => range.start <= column && column < range.end;

export function CodeLine(props: Props) {
  const { listing, line, column, marks, picked, cursor, lit, hits, currentHit } = props;
  const text = listing.lines[line];
  const tokens = useMemo(() => tokensOf(text, occurrencesOn(listing, line)), [listing, line]);
  const from = Math.max(Math.min(column, text.length) - COLUMNS_AROUND, 0);
  const to = Math.min(column + COLUMNS_AROUND, text.length);
  const near = tokens.filter((token) => token.end > from && token.start < to);
  const edges = [...near, ...marks, ...hits, ...(picked ? [picked] : [])].flatMap((r) => [
    r.start,
    r.end,
  ]);
  const cuts = [...new Set([from, to, ...edges.filter((edge) => from < edge && edge < to)])];
  cuts.sort((a, b) => a - b);

  const pieces: ComponentChildren[] = [];
  let marked: ComponentChildren[] | undefined;
  for (let i = 0, next = 0; i + 1 < cuts.length; i++) {
    const start = cuts[i];
    while (next < near.length && near[next].end <= start) next++;
    const token = next < near.length && holds(near[next], start) ? near[next] : undefined;
    const occurrence = token?.occurrence;
    const hit = hits.find((each) => holds(each, start));
    const classes = [
      hit && (hit === currentHit ? 'is-found is-current-hit' : 'is-found'),
      token && `token-${token.kind}`,
      occurrence?.defines && 'is-definition',
      occurrence && occurrence.variable === lit && 'is-lit',
      picked && holds(picked, start) && 'is-picked',
      token && token.start === cursor && 'is-cursor',
    ].filter(Boolean);
    const content = text.slice(start, cuts[i + 1]);
    const piece =
      classes.length === 0 ? (
        content
      ) : (
        <span
          class={classes.join(' ')}
          data-column={token?.kind === 'comment' ? start : token?.start}
          data-variable={occurrence?.variable}
        >
          {content}
        </span>
      );
    if (!marks.some((mark) => holds(mark, start))) marked = undefined;
    else if (marked === undefined) pieces.push(<mark>{(marked = [])}</mark>);
    (marked ?? pieces).push(piece);
  }
  return (
    <code data-skipped={from} style={{ '--skipped': `${from}ch`, '--length': `${text.length}ch` }}>
      {pieces}
    </code>
  );
}
