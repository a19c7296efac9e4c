// Opens the files that `irlens explore` or a report put in the page.
import type { Launch, LaunchFile } from '../../npm/entries/launch.js';
import { defaultView, openFiles } from '../state/files.js';
import { folder } from '../state/folder.js';
import { resource } from '../state/resources.js';
import { navigate, route } from '../state/route.js';
import { connect } from '../state/rpc.js';
import { session } from '../state/session.js';
import { Store } from '../state/store.js';
import { beginTask, Cancelled, showError } from '../state/tasks.js';

export const launching = new Store(false);
/** What the CLI said of the files that it opened, which holds while just those are open. */
export const launchNote = new Store<{ text: string; ids: readonly unknown[] } | undefined>(
  undefined,
);

async function fetchFiles({ files, schema, folder: given }: Launch) {
  const fetches = new AbortController();
  const names = given?.name ?? files.map(({ name }) => name).join(' and ');
  const task = beginTask(`Opening ${names}`, () => fetches.abort(new Cancelled()));
  // The dumps of no-op passes share an address, and so does their schema.
  const blobs = new Map<string, Promise<Blob>>();
  const get = (address: string) => {
    if (!blobs.has(address)) blobs.set(address, resource(address, fetches.signal));
    return blobs.get(address)!;
  };
  const getFile = async (file: LaunchFile) => ({
    name: file.name,
    blob: await get(file.address),
    schema: file.schema === undefined ? undefined : await get(file.schema),
  });
  const getFolder = async () => {
    if (!given) return undefined;
    // In turn, since a browser refuses thousands of requests at once.
    const dumps = [];
    for (const file of given.files) dumps.push(await getFile(file));
    return { ...given, files: dumps };
  };
  try {
    const fetched = await Promise.all([
      Promise.all(files.map(getFile)),
      schema === undefined ? undefined : get(schema),
      getFolder(),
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
  const given = JSON.parse(block.textContent) as Launch;
  launching.set(given.files.length > 0 || given.folder !== undefined);
  try {
    const [files, schema, dumps] = await fetchFiles(given);
    session.set({ ...session.value, schema, release: given.release, options: given.options });
    folder.set(dumps);
    if (dumps && route.value.view !== 'passes') navigate('passes', {}, { replace: true });
    if (files.length === 0 || !(await openFiles(files))) return;
    if (given.note)
      launchNote.set({ text: given.note, ids: session.value.files.map(({ id }) => id) });
    if (!location.hash) navigate(defaultView(), {}, { replace: true });
  } catch (error) {
    showError(error);
  } finally {
    launching.set(false);
  }
}
