import { Code, type Target } from '../../components/code/Code.js';
import { usePicking } from '../../components/node/use-picking.js';
import { useQuery } from '../../components/query.js';
import { useParams } from '../../state/route.js';
import { useSession } from '../../state/session.js';
import { differ } from './remote.js';

interface Props {
  readonly text: Awaited<ReturnType<typeof differ.text>>;
  /** The chosen change among those of this function, or -1. */
  readonly position: number;
  readonly consequence: number;
}

export function SideBySide({ text, position, consequence }: Props) {
  const { sides, names, explicit, pair, rowOfChange, converted } = text;
  const { files } = useSession();
  const isFolded = useParams().unfolded === undefined && rowOfChange.length > 0;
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

  return (
    <>
      <div class="diff-files">
        {files.map(({ name }, side) => (
          <div key={side} title={name}>
            <b class={side === 0 ? 'is-removed' : 'is-added'}>{side === 0 ? '−' : '+'}</b>{' '}
            <bdi>{name}</bdi>
            {converted[side] && ', printed'}
            {sides[side].listing.lines.length === 0 && ' has no such function'}
          </div>
        ))}
      </div>
      <Code
        columns={sides.map((side, i) => ({
          ...side,
          ...pickings[i],
          label: i === 0 ? 'Left text' : 'Right text',
          current: ranges?.[i] ? [ranges[i].line] : sites[i]?.lines,
        }))}
        notable={isFolded ? text.notable : undefined}
        target={target}
      />
    </>
  );
}
