import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { VirtualList } from '../../components/VirtualList.js';
import { counted } from '../../components/counted.js';
import { params } from '../../state/route.js';
import { Words } from './Words.js';
import { type Group, type Row, rowsOf } from './outline.js';
import { selectChange, type Selection } from './selection.js';
import type { ChangeSummary, DiffSummary } from './summary.js';

const HEIGHTS = { rewrite: 46, function: 28, change: 62, consequence: 24 };
const SIGNS = { changed: '±', added: '+', removed: '−', moved: '↕', renamed: '→' };
/** So few changes fit on a screen, so their groups start open. */
const MOST_OPEN_AT_ONCE = 8;
const INDENT = 10;

const heightOf = ({ kind }: Row) => HEIGHTS[kind];
const isOpenGroup = (row: Row) => 'isOpen' in row && row.isOpen;

function ChangeRow({
  change: { kind, label, reason, hidden, consequences },
}: {
  change: ChangeSummary;
}) {
  return (
    <div class="change-row" title={reason}>
      <div>
        <span class={`change-kind is-${kind}`}>
          <span aria-hidden="true">{SIGNS[kind]}</span> {kind}
        </span>
        <span class="change-label mono">{label}</span>
        {hidden && <span class="badge is-hidden">hidden</span>}
        {consequences.length > 0 && (
          <span class="badge" title={counted(consequences.length, 'consequence')}>
            ↳ {consequences.length}
          </span>
        )}
      </div>
      <p>
        <Words text={reason} />
      </p>
    </div>
  );
}

function RowText({ row }: { row: Row }) {
  if ('isOpen' in row) {
    return (
      <div class={`change-heading is-${row.kind}`} title={row.title}>
        <span aria-hidden="true">{row.isOpen ? '▾' : '▸'}</span>
        <span class={row.kind === 'function' ? 'mono' : 'rewrite-title'}>
          <Words text={row.title} />
        </span>
        <span class="badge" title={counted(row.changes.length, 'change')}>
          {row.changes.length}
        </span>
      </div>
    );
  }
  if (row.kind === 'change') return <ChangeRow change={row.change} />;
  const { kind, reason } = row.change.consequences[row.consequence];
  return (
    <div class="consequence-row" title={reason}>
      ↳ <b>{kind}</b> {reason}
    </div>
  );
}

interface Props {
  readonly summary: DiffSummary;
  readonly outline: readonly Group[];
  readonly selection: Selection;
}

/** A group is open while it holds the change that the user chose, unless they closed it. */
export function ChangeList({ summary, outline, selection: { change, consequence } }: Props) {
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const isChosen = (params.value.change ?? params.value.function) !== undefined;
  const holdsChosen = ({ changes }: Group) => change !== undefined && changes.includes(change);
  const rows = useMemo(() => {
    const isShort =
      outline.reduce((sum, group) => sum + group.changes.length, 0) <= MOST_OPEN_AT_ONCE;
    const isOpen = (group: Group) =>
      toggled.get(group.id) ?? (isShort || (isChosen && holdsChosen(group)));
    return rowsOf(outline, isOpen, change);
  }, [outline, toggled, change, isChosen]);
  useLayoutEffect(() => setToggled(new Map([...toggled].filter(([, isOpen]) => isOpen))), [change]);

  const setOpen = ({ id }: Group, isOpen: boolean) => setToggled(new Map(toggled).set(id, isOpen));
  const groups = rows.filter((row) => 'isOpen' in row).filter(holdsChosen);
  const onChoose = (row: Row) => {
    if (!('isOpen' in row)) return selectChange(summary, row.change, row.consequence);
    if (row.isOpen || holdsChosen(row)) setOpen(row, !row.isOpen);
    if (!row.isOpen && !(isChosen && holdsChosen(row))) selectChange(summary, row.changes[0]);
  };
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const opens = key === 'ArrowRight' || key === 'Enter';
    const group = opens ? groups.find(({ isOpen }) => !isOpen) : groups.findLast(isOpenGroup);
    if (group && (opens || key === 'ArrowLeft')) setOpen(group, opens);
  };
  if (rows.length === 0) return <p class="list-note">No change matches.</p>;
  return (
    <VirtualList
      label="Changes"
      role="tree"
      items={rows}
      chosen={rows.findIndex((row) =>
        'isOpen' in row
          ? !row.isOpen && holdsChosen(row)
          : row.change === change && row.consequence === consequence,
      )}
      heightOf={heightOf}
      isSkipped={isOpenGroup}
      onChoose={onChoose}
      onKeyDown={onKeyDown}
      attributesOf={(row) => ({
        'aria-level': row.level,
        'aria-expanded': 'isOpen' in row ? row.isOpen : undefined,
      })}
      render={(row) => (
        <div style={{ height: '100%', paddingLeft: INDENT * (row.level - 1) }}>
          <RowText row={row} />
        </div>
      )}
    />
  );
}
