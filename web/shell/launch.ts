// Opens the files that `irlens explore` or a report put in the page.
import type { Launch } from '../../npm/cli/explorer/launch.js';
import { defaultView, openFiles } from './files.js';
import { resource } from './resources.js';
import { navigate } from './route.js';
import { connect } from './rpc.js';
import { session } from './session.js';
import { Store } from './store.js';
import { beginTask, Cancelled, showError } from './tasks.js';

export const launching = new Store(false);

async function fetchFiles({ files, schema }: Launch) {
  const fetches = new AbortController();
  const names = files.map(({ name }) => name).join(' and ');
  const task = beginTask(`Opening ${names}`, () => fetches.abort(new Cancelled()));
  const get = (address: string) => resource(address, fetches.signal);
  try {
    const fetched = await Promise.all([
      Promise.all(files.map(async ({ name, address }) => ({ name, blob: await get(address) }))),
      schema === undefined ? undefined : get(schema),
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
  launching.set(given.files.length > 0);
  try {
    const [files, schema] = await fetchFiles(given);
    session.set({ ...session.value, schema, options: given.options });
    if (files.length > 0 && (await openFiles(files)) && !location.hash) {
      navigate(defaultView(), {}, { replace: true });
    }
  } catch (error) {
    showError(error);
  } finally {
    launching.set(false);
  }
}
