import { counted } from '../../components/counted.js';
import { params } from '../../state/route.js';
import type { OpenFile } from '../../state/session.js';
import { type Choice, openChoices, parseChoices } from './choices.js';
import type { Entry, ListRow } from './worker.js';

interface Ticks {
  readonly ticked: readonly Choice[];
  readonly onTick: (ticked: readonly Choice[]) => void;
}

function EntryCell({ entry, side, ticked, onTick }: Ticks & { entry: Entry; side: number }) {
  const { index, line, description, release, hash, repeats } = entry;
  const others = ticked.filter((one) => one.side !== side || one.index !== index);
  const isTicked = others.length < ticked.length;
  return (
    <div class="workload">
      <input
        type="checkbox"
        aria-label={`Compare workload ${index}`}
        checked={isTicked}
        onChange={() => onTick(isTicked ? others : [...others.slice(-1), { side, index }])}
      />
      <button class="quiet" onClick={() => openChoices([{ side, index }])}>
        <span class="mono">
          <b>#{index}</b> <bdi>{description}</bdi>
        </span>
        <span class="muted">
          line {line} · TVM {release} · hash {String(hash)}
          {repeats !== undefined && <span class="badge">repeats #{repeats}</span>}
        </span>
      </button>
    </div>
  );
}

function Outcome({ row: { status, changeCount = 0, entries } }: { row: ListRow }) {
  const choices = entries.map((entry, side) => ({ side, index: entry?.index }));
  const compare = () => openChoices(choices);
  if (status === undefined) return <button onClick={compare}>Compare</button>;
  if (status !== 'changed') return <span data-status={status}>{status}</span>;
  return (
    <button data-status={status} onClick={compare}>
      {counted(changeCount, 'change')}
    </button>
  );
}

const reveal = (row: HTMLElement | null) =>
  void requestAnimationFrame(() => row?.scrollIntoView({ block: 'center' }));

export function Table(props: Ticks & { files: readonly OpenFile[]; rows: readonly ListRow[] }) {
  const { files, rows, ...ticks } = props;
  const sides = files.flatMap((file, side) => (file.isDatabase ? side : []));
  const dump = files.find((file) => !file.isDatabase);
  const opened = parseChoices(params.value.row).at(0);
  const isOpened = ({ entries }: ListRow) => opened && entries[opened.side]?.index === opened.index;
  return (
    <div class="workloads">
      <table>
        <thead>
          <tr>
            {files.length > 1 && (
              <th class="workloads-outcome">{dump ? <bdi>With {dump.name}</bdi> : 'Status'}</th>
            )}
            {sides.map((side) => (
              <th key={side}>
                <bdi>{files[side].name}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr
              key={row.entries.map((entry) => entry?.index).join()}
              aria-current={isOpened(row) ? true : undefined}
              ref={isOpened(row) ? reveal : undefined}
            >
              {files.length > 1 && (
                <td>
                  <Outcome row={row} />
                </td>
              )}
              {sides.map((side) => {
                const entry = row.entries[side];
                return <td key={side}>{entry && <EntryCell {...{ entry, side, ...ticks }} />}</td>;
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
