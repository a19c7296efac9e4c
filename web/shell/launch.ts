// Opens the files that `irlens explore` or a report put in the page.
import { signal } from '@preact/signals';
import type { Launch, LaunchFile, LaunchFolder } from '../../npm/entries/launch.js';
import { openFiles, openRuns, withId } from '../state/files.js';
import { resource } from '../state/resources.js';
import { connect } from '../state/rpc.js';
import { given, session } from '../state/session.js';
import { beginTask, Cancelled, showError } from '../state/tasks.js';

export const launching = signal(false);
/** What the CLI said of the files that it opened, which holds while just those are open. */
export const launchNote = signal<{ text: string; ids: readonly number[] } | undefined>(undefined);

async function fetchFiles({ files, schema, folders = [] }: Launch) {
  const fetches = new AbortController();
  const names = [...folders, ...files].map(({ name }) => name).join(' and ');
  const task = beginTask(`Opening ${names}`, () => fetches.abort(new Cancelled()));
  // The dumps of no-op passes share an address, and so does their schema.
  const blobs = new Map<string, Promise<Blob>>();
  const get = (address: string) => {
    if (!blobs.has(address)) blobs.set(address, resource(address, fetches.signal));
    return blobs.get(address)!;
  };
  const getFile = async (file: LaunchFile) => ({
    name: file.name,
    extract: file.extract,
    blob: await get(file.address),
    schema: file.schema === undefined ? undefined : await get(file.schema),
  });
  const getRun = async (folder: LaunchFolder) => {
    // In turn, since a browser refuses thousands of requests at once.
    const dumps = [];
    for (const file of folder.files) dumps.push(withId(await getFile(file)));
    return { ...folder, files: dumps };
  };
  try {
    const fetched = await Promise.all([
      Promise.all(files.map(getFile)),
      schema === undefined ? undefined : get(schema),
      Promise.all(folders.map(getRun)),
    ]);
    fetches.signal.throwIfAborted();
    return fetched;
  } finally {
    task.end();
  }
}

export async function launch(): Promise<void> {
  connect();
  const block = document.getElementById('launch');
  if (!block) return;
  const said = JSON.parse(block.textContent) as Launch;
  launching.value = said.files.length > 0 || said.folders !== undefined;
  try {
    const [files, schema, runs] = await fetchFiles(said);
    given.value = { schema, release: said.release, options: said.options };
    if (runs.length > 0) openRuns(runs, { isLaunch: true });
    if (files.length > 0) await openFiles(files, { isLaunch: true });
    const ids = session.value.files.map(({ id }) => id);
    if (said.note && ids.length === files.length) launchNote.value = { text: said.note, ids };
  } catch (error) {
    showError(error);
  } finally {
    launching.value = false;
  }
}
