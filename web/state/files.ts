// Opens, swaps and closes files. A file that does not load leaves the open ones as they were.
import type { handlers } from '../worker/files/handlers.js';
import { databases, followFiles, wholeFile } from './databases.js';
import { navigate, route } from './route.js';
import { remote } from './rpc.js';
import { type OpenFile, session } from './session.js';
import { problem, showError } from './tasks.js';

export interface NewFile {
  readonly name: string;
  readonly blob: Blob;
  readonly schema?: Blob;
}

let nextId = 0;

function setFiles(files: readonly OpenFile[]): void {
  followFiles(files);
  session.set({ ...session.value, files });
}

export function defaultView(): string {
  if (session.value.files.some((file) => file.isDatabase)) return 'workloads';
  return ['start', 'graph', 'diff'][session.value.files.length];
}

export function fromDisk(files: Iterable<File>): NewFile[] {
  return [...files].map((file) => ({ name: file.name, blob: file }));
}

/** Makes these the open files, and says whether that worked. */
export async function openFiles(wanted: readonly (NewFile | OpenFile)[]): Promise<boolean> {
  problem.set(undefined);
  try {
    if (wanted.length > 2) throw new Error(`Open one or two files, not ${wanted.length}.`);
    const sources = wanted.map((file) => ({ id: nextId++, ...file }));
    const inputs = { ...session.value, files: sources };
    const summaries = await remote<typeof handlers>('files', inputs).describe();
    const files = sources.map((source, index) => ({ ...source, ...summaries[index] }));
    // If one side is a database, a workload open on the other widens to its whole database.
    const hasDatabase = files.some((file) => file.isDatabase);
    setFiles(hasDatabase ? files.map(wholeFile) : files);
    return true;
  } catch (error) {
    showError(error);
    return false;
  }
}

let additions = Promise.resolve();

/** One file opens on `side`, or on the left if nothing is open. Two replace what is open. */
export function addFiles(added: readonly NewFile[], side = 1): void {
  if (added.length === 0) return;
  // In turn, so that a file dropped while another loads joins it.
  additions = additions.then(async () => {
    const files: NewFile[] = added.length === 1 ? [...session.value.files] : [...added];
    if (added.length === 1) files[Math.min(side, files.length)] = added[0];
    if (await openFiles(files)) navigate(defaultView());
  });
}

export function swapFiles(): void {
  setFiles(session.value.files.toReversed());
  navigate(route.value.view, {}, { replace: true });
}

export function closeFile(file: OpenFile): void {
  const rest = session.value.files.filter((other) => other !== file);
  setFiles(rest.length === 0 && file.workload !== undefined ? databases.value : rest);
  navigate(route.value.view === 'start' ? 'start' : defaultView());
}
