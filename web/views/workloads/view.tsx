import './workloads.css';
import { matches, SearchBox } from '../../components/SearchBox.js';
import { Switch } from '../../components/Switch.js';
import { counted } from '../../components/counted.js';
import { Await, useQuery } from '../../components/query.js';
import type { View } from '../../shell/views.js';
import { setParams, params } from '../../state/route.js';
import { remote } from '../../state/rpc.js';
import { databases, type OpenFile, session } from '../../state/session.js';
import { Table } from './Table.js';
import { type Choice, openChoices, parseChoices, spellChoices } from './choices.js';
import type { handlers, WorkloadList } from './worker.js';

let latest: { files: object; options: object; list: Promise<WorkloadList> } | undefined;

/** Kept, so that coming back from a workload does not compare the databases again. */
function listOf(files: readonly OpenFile[]): Promise<WorkloadList> {
  const { options } = session.value;
  if (latest?.files === files && latest.options === options) return latest.list;
  const list = remote<typeof handlers>('workloads', { ...session.value, files }).list();
  list.catch(() => (latest = undefined));
  latest = { files, options, list };
  return list;
}

function Workloads({ files, list }: { files: readonly OpenFile[]; list: WorkloadList }) {
  const { filter = '', differing } = params.value;
  const ticked = parseChoices(params.value.ticked);
  const setTicked = (choices: readonly Choice[]) =>
    setParams({ ticked: spellChoices(choices) || undefined }, { replace: true });
  const rows = list.rows.filter(
    ({ status, entries }) =>
      (differing === undefined || status !== 'same') &&
      entries.some((entry) => entry && matches(entry.description, filter)),
  );
  return (
    <>
      <div class="toolbar workloads-bar">
        <h2>{list.tally ?? counted(list.rows.length, 'workload')}</h2>
        <SearchBox label="Filter by block or shape" param="filter" />
        {list.tally && (
          <Switch param="differing" label="Only differences" title="Hide the equal workloads" />
        )}
        {list.approximate && <span class="badge">approximate: compared as TVMScript</span>}
        <button
          disabled={ticked.length < 2}
          onClick={() => openChoices(ticked.toSorted((a, b) => a.side - b.side))}
        >
          Diff the two ticked
        </button>
      </div>
      {rows.length > 0 ? (
        <Table files={files} rows={rows} ticked={ticked} onTick={setTicked} />
      ) : (
        <div class="empty">{filter ? 'No workload matches.' : 'All workloads are the same.'}</div>
      )}
    </>
  );
}

function Component() {
  const files = databases.value;
  const query = useQuery(() => (files.length > 0 ? listOf(files) : undefined), [files]);
  if (files.length > 0) {
    return <Await query={query}>{(list) => <Workloads files={files} list={list} />}</Await>;
  }
  return (
    <div class="empty">
      <p>Drop the database_workload.json of a MetaSchedule database, or two to compare them.</p>
    </div>
  );
}

export const view: View = {
  title: 'Workloads',
  order: 5,
  needs: 0,
  hasTab: () => databases.value.length > 0,
  Component,
};
