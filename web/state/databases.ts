// The open MetaSchedule databases. They stay open while their workloads are looked at.
import type { OpenFile } from './session.js';
import { Store } from './store.js';

/** One or two files, of which at least one is a database; or none. */
export const databases = new Store<readonly OpenFile[]>([]);

/** Keeps `databases` in step with the files that are about to be the open ones. */
export function followFiles(files: readonly OpenFile[]): void {
  if (files.some((file) => file.isDatabase)) databases.set(files);
  else if (files.every((file) => file.workload === undefined)) databases.set([]);
}

/** The database that a workload was opened from; any other file itself. */
export function wholeFile(file: OpenFile): OpenFile {
  return databases.value.find(({ id }) => id === file.id) ?? file;
}
