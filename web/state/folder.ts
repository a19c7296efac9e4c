// The open folder of pass dumps. It stays open while two of its files are compared.
import type { LaunchFolder } from '../../npm/entries/launch.js';
import type { NewFile } from './files.js';
import { navigate } from './route.js';
import { Store } from './store.js';
import { problem } from './tasks.js';

export interface Folder {
  readonly name: string;
  /** Each is named by its path within the folder. */
  readonly files: readonly NewFile[];
  readonly stages?: LaunchFolder['stages'];
  readonly missing?: LaunchFolder['missing'];
}

export const folder = new Store<Folder | undefined>(undefined);

const SCHEMA_FILE = 'irlens-schema.json';

/** A schema file among `files` is attached to those beside it, and is itself left out. */
export function withSchemas(files: readonly NewFile[]): NewFile[] {
  const blobs = new Map(files.map(({ name, blob }) => [name, blob]));
  return files.flatMap((file) => {
    const beside = file.name.replace(/[^/]*$/, SCHEMA_FILE);
    return beside === file.name ? [] : [{ ...file, schema: blobs.get(beside) }];
  });
}

function openFolder(name: string, files: readonly NewFile[]): void {
  problem.set(undefined);
  folder.set({ name, files: withSchemas(files) });
  navigate('passes');
}

export function openPickedFolder(files: readonly File[]): void {
  if (files.length === 0) return;
  const [name] = files[0].webkitRelativePath.split('/');
  openFolder(
    name,
    files.map((blob) => ({ name: blob.webkitRelativePath.slice(name.length + 1), blob })),
  );
}

async function entriesOf(directory: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = directory.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

/** Takes its files, and those one level down. */
export async function openDroppedFolder(root: FileSystemDirectoryEntry): Promise<void> {
  const nested = await Promise.all(
    (await entriesOf(root)).map(async (entry) =>
      entry.isDirectory ? entriesOf(entry as FileSystemDirectoryEntry) : [entry],
    ),
  );
  const files = nested
    .flat()
    .filter((entry) => entry.isFile)
    .map(async (entry) => ({
      name: entry.fullPath.slice(root.fullPath.length + 1),
      blob: await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends)),
    }));
  openFolder(root.name, await Promise.all(files));
}
