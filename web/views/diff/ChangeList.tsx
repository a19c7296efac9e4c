import { useMemo } from 'preact/hooks';
import { VirtualList } from '../../components/VirtualList.js';
import { counted } from '../../components/counted.js';
import { selectChange, type Selection, titleOf } from './selection.js';
import type { ChangeSummary, DiffSummary } from './summary.js';

interface Row {
  readonly kind: 'heading' | 'change' | 'consequence';
  readonly change: number;
  readonly consequence: number;
}

const HEIGHTS = { heading: 30, change: 62, consequence: 24 };
const SIGNS = { changed: '±', added: '+', removed: '−', moved: '↕', renamed: '→' };

const heightOf = ({ kind }: Row) => HEIGHTS[kind];
const isHeading = ({ kind }: Row) => kind === 'heading';

/** Only the chosen change lists its consequences. */
function rowsOf(changes: readonly ChangeSummary[], chosen: number): Row[] {
  return changes.flatMap(({ position, consequences }, change): Row[] => [
    ...(position === 0 ? [{ kind: 'heading', change, consequence: -1 } as const] : []),
    { kind: 'change', change, consequence: -1 },
    ...(change === chosen ? consequences : []).map(
      (_, consequence) => ({ kind: 'consequence', change, consequence }) as const,
    ),
  ]);
}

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
      <p>{reason}</p>
    </div>
  );
}

export function ChangeList({ summary, selection }: { summary: DiffSummary; selection: Selection }) {
  const { changes, functions } = summary;
  const rows = useMemo(() => rowsOf(changes, selection.change), [changes, selection.change]);
  const render = (row: Row) => {
    const change = changes[row.change];
    if (row.kind === 'change') return <ChangeRow change={change} />;
    if (row.kind === 'heading') {
      const pair = functions[change.pair];
      return (
        <div class="change-heading" title={titleOf(pair)}>
          <span class="mono">{titleOf(pair)}</span>
          <span class="badge">{pair.changeCount}</span>
        </div>
      );
    }
    const { kind, reason } = change.consequences[row.consequence];
    return (
      <div class="consequence-row" title={reason}>
        ↳ <b>{kind}</b> {reason}
      </div>
    );
  };
  return (
    <VirtualList
      label="Changes"
      role="listbox"
      items={rows}
      chosen={rows.findIndex(
        (row) =>
          !isHeading(row) &&
          row.change === selection.change &&
          row.consequence === selection.consequence,
      )}
      heightOf={heightOf}
      isSkipped={isHeading}
      onChoose={({ change, consequence }) => selectChange(change, consequence)}
      render={render}
    />
  );
}
