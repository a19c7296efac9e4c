import { useMemo, useState } from 'preact/hooks';
import { Code, type Target } from '../../components/code/Code.js';
import { usePicking } from '../../components/node/use-picking.js';
import { useQuery } from '../../components/query.js';
import { params } from '../../state/route.js';
import { session } from '../../state/session.js';
import { differ } from './remote.js';

interface Props {
  readonly text: Awaited<ReturnType<typeof differ.text>>;
  /** The chosen change among those of this function, or -1. */
  readonly position: number;
  readonly consequence: number;
}

export function SideBySide({ text, position, consequence }: Props) {
  const { sides, names, explicit, pair, rowOfChange, converted } = text;
  const { files } = session.value;
  const isFolded = params.value.unfolded === undefined && rowOfChange.length > 0;
  const sources = ([0, 1] as const).map((side) =>
    sides[side].isMapped
      ? { side, converted: converted[side], name: names[side], explicit }
      : undefined,
  );
  const pickings = [usePicking(sources[0]), usePicking(sources[1])];
  const located = useQuery(
    () =>
      position < 0 || consequence < 0
        ? undefined
        : differ.consequenceRanges([pair, position, consequence], sources),
    [text, position, consequence],
  );
  const ranges = located.pending ? undefined : located.data;
  const sites = sides.map((side) => (position < 0 ? null : side.sites[position]));

  let target: Target | undefined;
  const shownSide = ranges?.findLastIndex((range) => range !== null) ?? -1;
  if (ranges && shownSide >= 0) {
    const row = sides[shownSide].lineOfRow.indexOf(ranges[shownSide]?.line ?? 0);
    const marks = ranges.map((range, side) =>
      sides[side].decorations.get(range?.line ?? -1)?.marks.at(0),
    );
    target = { key: `${position}.${consequence}`, row, ranges: marks };
  } else if (position >= 0 && (consequence < 0 || !located.pending)) {
    const marks = sites.map((site) => site?.marks.at(0));
    target = {
      key: String(position),
      row: rowOfChange[position],
      ranges: marks.map((mark, side) => mark ?? marks[1 - side]),
    };
  }

  // Changes of one rewrite often share their ends, and one band serves them all.
  const links = useMemo(
    () => new Map(text.links.flatMap((link) => (link ? [[link.join(), link] as const] : []))),
    [text],
  );
  const link = links.get(text.links[position]?.join() ?? '');
  const [jump, setJump] = useState<{ position: number; side: number; count: number }>();
  if (link && consequence < 0 && jump?.position === position) {
    target = { key: `jump ${jump.count}`, row: link[jump.side][0], ranges: [] };
  }
  const ends = link?.map(([row], side) => (
    <button
      key={side}
      title={side === 0 ? 'Show where it was' : 'Show where it went'}
      onClick={() => setJump({ position, side, count: (jump?.count ?? 0) + 1 })}
    >
      {side === 0 ? 'From' : 'To'} line {sides[side].lineOfRow[row] + sides[side].listing.firstLine}
    </button>
  ));

  const heading = (
    <div class="diff-files">
      {files.map(({ name }, side) => (
        <div key={side} title={name}>
          <b class={side === 0 ? 'is-removed' : 'is-added'}>{side === 0 ? '−' : '+'}</b>{' '}
          <bdi>{name}</bdi>
          {text.printed[side] && ', printed'}
          {sides[side].listing.lines.length === 0 && ' has no such function'}
        </div>
      ))}
    </div>
  );
  return (
    <Code
      columns={sides.map((side, i) => ({
        ...side,
        ...pickings[i],
        label: i === 0 ? 'Left text' : 'Right text',
        current: ranges?.[i] ? [ranges[i].line] : sites[i]?.lines,
      }))}
      notable={isFolded ? text.notable : undefined}
      target={target}
      links={[...links.values()]}
      currentLink={link}
      heading={heading}
      actions={ends}
    />
  );
}
