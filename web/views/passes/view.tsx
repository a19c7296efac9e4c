import './passes.css';
import type { PassTrace } from 'irlens';
import { useMemo } from 'preact/hooks';
import { FilePicker } from '../../components/FilePicker.js';
import { SearchBox } from '../../components/SearchBox.js';
import { Await, useQuery } from '../../components/query.js';
import type { View } from '../../shell/views.js';
import { openFiles } from '../../state/files.js';
import { type Folder, folder } from '../../state/folder.js';
import { navigate, setParams, useParams } from '../../state/route.js';
import { remote } from '../../state/rpc.js';
import { session } from '../../state/session.js';
import { useStore } from '../../state/store.js';
import { Grid } from './Grid.js';
import { cellAt, type Column, type Row, tableOf } from './table.js';
import type { handlers } from './worker.js';

let latest: { open: Folder; options: object; trace: Promise<PassTrace> } | undefined;

/** Kept, so that coming back from a diff does not read the folder again. */
function traceOf(open: Folder): Promise<PassTrace> {
  const { options, schema, release } = session.value;
  if (latest?.open === open && latest.options === options) return latest.trace;
  const trace = remote<typeof handlers>('passes', { files: [], options }).trace(open, {
    schema,
    release,
  });
  trace.catch(() => (latest = undefined));
  latest = { open, options, trace };
  return trace;
}

async function openCell({ files }: Folder, row: Row, column: Column): Promise<void> {
  const { change } = cellAt(row, column);
  if (!change) return;
  setParams({ row: row.history, pass: column.index }, { replace: true });
  const { base, file } = column.step;
  const pair = [base, file].map((name) => files.find((other) => other.name === name)!);
  if (await openFiles(pair)) {
    navigate('diff', { function: change.lhsName ?? change.rhsName ?? undefined });
  }
}

function Unreadable({ trace: { unreadable } }: { trace: PassTrace }) {
  if (unreadable.length === 0) return null;
  return (
    <details class="passes-unreadable">
      <summary>
        {unreadable.length} {unreadable.length === 1 ? 'file' : 'files'} could not be read
      </summary>
      <ul tabIndex={0}>
        {unreadable.map(({ file, message, replacement }) => (
          <li key={file}>
            {message.startsWith(file) ? message : `${file}: ${message}`} (
            {replacement === null
              ? 'its changes count for the next pass'
              : `read ${replacement} instead`}
            )
          </li>
        ))}
      </ul>
    </details>
  );
}

function Passes({ open, trace }: { open: Folder; trace: PassTrace }) {
  const { filter = '', all, row, pass } = useParams();
  const table = useMemo(() => tableOf(trace, filter, all !== undefined), [trace, filter, all]);
  const { rows, columns } = table;
  const start = [
    rows.findIndex(({ history }) => String(history) === row),
    columns.findIndex(({ index }) => String(index) === pass),
  ] as const;
  const narrow = (changes: Record<string, string | undefined>) =>
    setParams({ ...changes, row: undefined, pass: undefined }, { replace: true });
  const hidden = trace.steps.filter(({ base }) => base !== null).length - columns.length;
  const emptiness =
    trace.steps.length === 0
      ? 'This folder holds no readable dumps.'
      : rows.length === 0 && filter
        ? 'No function matches.'
        : 'No pass changed anything here.';
  return (
    <>
      <div class="toolbar passes-bar">
        <h2>{open.name}</h2>
        <SearchBox
          label="Filter functions"
          value={filter}
          onInput={(text) => narrow({ filter: text || undefined })}
        />
        <label>
          <input
            type="checkbox"
            checked={all !== undefined}
            onChange={({ currentTarget }) =>
              narrow({ all: currentTarget.checked ? '1' : undefined })
            }
          />{' '}
          Show no-ops{hidden > 0 && ` (${hidden} hidden)`}
        </label>
        {trace.steps.some((step) => step.approximate) && (
          <span class="badge">approximate: compared as TVMScript</span>
        )}
        <FilePicker>Choose a folder…</FilePicker>
      </div>
      {trace.warnings.map((warning) => (
        <p key={warning} class="passes-unreadable">
          Warning: {warning}
        </p>
      ))}
      <Unreadable trace={trace} />
      {rows.length > 0 && columns.length > 0 ? (
        <Grid
          key={[filter, rows.length, columns.length].join()}
          table={table}
          start={start.includes(-1) ? undefined : start}
          onOpen={(...cell) => void openCell(open, ...cell)}
        />
      ) : (
        <div class="empty">{emptiness}</div>
      )}
    </>
  );
}

function Component() {
  const open = useStore(folder);
  const query = useQuery(async () => open && { open, trace: await traceOf(open) }, [open]);
  if (open) {
    const data = query.data?.open === open ? query.data : undefined;
    return <Await query={{ ...query, data }}>{(found) => <Passes {...found} />}</Await>;
  }
  return (
    <div class="empty">
      <p>Drop a folder with a dump for each pass, to see which pass changed which function.</p>
      <FilePicker>Choose a folder…</FilePicker>
    </div>
  );
}

export const view: View = { title: 'Passes', order: 15, needs: 0, Component };
