import './passes.css';
import type { UnreadableFile } from 'irlens';
import { useMemo } from 'preact/hooks';
import { FilePicker } from '../../components/FilePicker.js';
import { SearchBox } from '../../components/SearchBox.js';
import { Switch } from '../../components/Switch.js';
import { counted } from '../../components/counted.js';
import { Await, useQuery } from '../../components/query.js';
import type { View } from '../../shell/views.js';
import { showFiles } from '../../state/files.js';
import { params, setParams } from '../../state/route.js';
import { remote } from '../../state/rpc.js';
import { type OpenRun, options, runs, session } from '../../state/session.js';
import { Grid } from './Grid.js';
import { traceTable } from './one-run.js';
import { type Column, narrowed, type Row, type Table } from './table.js';
import { comparisonTable, verdictOf } from './two-runs.js';
import type { handlers } from './worker.js';

/** What was found in one run or two. */
interface Finding {
  readonly table: Table;
  readonly verdict?: string;
  readonly approximate: boolean;
  readonly warnings: readonly string[];
  readonly unreadable: readonly UnreadableFile[];
}

async function examine(open: readonly OpenRun[]): Promise<Finding> {
  const worker = remote<typeof handlers>('passes', { ...session.value, files: [] });
  if (open.length === 1) {
    const trace = await worker.trace(open[0]);
    return {
      ...trace,
      table: traceTable(open[0], trace),
      verdict: trace.steps.length === 0 ? 'This run holds no readable dumps.' : undefined,
      approximate: trace.steps.some((step) => step.approximate),
    };
  }
  const result = await worker.compare(open);
  const sides = (['left', 'right'] as const).map((side, i) => [side, open[i].key] as const);
  return {
    table: comparisonTable(open, result),
    verdict: verdictOf(result),
    approximate: result.approximate,
    warnings: sides.flatMap(([side, run]) =>
      result.warnings[side].map((text) => `${run}: ${text}`),
    ),
    unreadable: sides.flatMap(([side, run]) =>
      result.unreadable[side].map((each) => ({ ...each, file: `${run}/${each.file}` })),
    ),
  };
}

let latest: { key: string; finding: Promise<Finding> } | undefined;

/** Kept, so that coming back from a diff does not read the runs again. */
function findingOf(open: readonly OpenRun[]): Promise<Finding> {
  const key = JSON.stringify([open.map((run) => run.key), options.value]);
  if (latest?.key !== key) {
    latest = { key, finding: examine(open) };
    latest.finding.catch(() => (latest = undefined));
  }
  return latest.finding;
}

function openCell(row: Row, column: Column): void {
  const { opens } = row.cellAt(column);
  setParams({ row: row.key, pass: column.key }, { replace: true });
  if (opens)
    showFiles(
      column.files.map((key) => ({ key })),
      'diff',
      opens,
    );
}

function Unreadable({ files }: { files: readonly UnreadableFile[] }) {
  if (files.length === 0) return null;
  return (
    <details class="passes-unreadable">
      <summary>{counted(files.length, 'file')} could not be read</summary>
      <ul tabIndex={0}>
        {files.map(({ file, message, replacement }) => (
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

function Found({ table, verdict, warnings, unreadable }: Finding) {
  const { row, pass, filter } = params.value;
  const { rows, columns } = table;
  const start = [
    rows.findIndex(({ key }) => key === row),
    columns.findIndex(({ key }) => key === pass),
  ] as const;
  const emptiness =
    rows.length === 0 && filter
      ? 'No function matches.'
      : verdict === undefined && 'No pass changed anything here.';
  return (
    <>
      {verdict && (
        <p class="launch-note" role="status">
          {verdict}
        </p>
      )}
      {warnings.map((warning) => (
        <p key={warning} class="passes-unreadable">
          Warning: {warning}
        </p>
      ))}
      <Unreadable files={unreadable} />
      {rows.length > 0 && columns.length > 0 ? (
        <Grid
          key={[filter, rows.length, columns.length, ...start].join()}
          table={table}
          start={start.includes(-1) ? undefined : start}
          onOpen={openCell}
        />
      ) : (
        <div class="empty">{emptiness}</div>
      )}
    </>
  );
}

function Runs({ open }: { open: readonly OpenRun[] }) {
  const { filter, all } = params.value;
  const query = useQuery(() => findingOf(open));
  const whole = query.pending ? undefined : query.data;
  const data = useMemo(
    () => whole && { ...whole, table: narrowed(whole.table, filter, all !== undefined) },
    [whole, filter, all],
  );
  const hidden = whole && data ? whole.table.columns.length - data.table.columns.length : 0;
  return (
    <>
      <div class="toolbar passes-bar">
        <h2>{open.map(({ key }) => key).join(' → ')}</h2>
        <SearchBox param="filter" label="Filter functions" />
        {open.length === 1 && (
          <Switch
            param="all"
            label={`Show no-ops${hidden > 0 ? ` (${hidden} hidden)` : ''}`}
            title="Also show the passes that changed none of these functions"
          />
        )}
        {data?.approximate && <span class="badge">approximate: compared as text</span>}
        <span class="passes-actions">
          Compare with
          <FilePicker folder side={1}>
            a folder…
          </FilePicker>
          <FilePicker side={1}>a log…</FilePicker>
          <FilePicker folder>Choose a folder…</FilePicker>
        </span>
      </div>
      <Await query={{ ...query, data }}>{(found) => <Found {...found} />}</Await>
    </>
  );
}

function Component() {
  const open = runs.value;
  if (open.length > 0) return <Runs key={open.map(({ key }) => key).join()} open={open} />;
  return (
    <div class="empty">
      <p>
        Drop a folder with a dump for each pass, or a log of passes, to see which pass changed which
        function. Drop two to see where two runs part.
      </p>
      <span class="passes-actions">
        <FilePicker folder>Choose a folder…</FilePicker>
        <FilePicker>Choose a log…</FilePicker>
      </span>
    </div>
  );
}

export const view: View = { title: 'Passes', order: 15, needs: 0, Component };
