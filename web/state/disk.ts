// From the files and folders that the browser hands over to those that can be opened.
import type { NewFile, Run } from '../protocol/messages.js';
import { fileWorker, inTurn, openFiles, openRuns, withId } from './files.js';

interface Folder {
  readonly name: string;
  /** Each is named by its path within the folder. */
  readonly files: readonly NewFile[];
}

const SCHEMA_FILE = 'irlens-schema.json';
const DATABASE_FILE = 'database_workload.json';

/** A schema file among `files` is attached to those beside it, and is itself left out. */
function withSchemas(files: readonly NewFile[]): NewFile[] {
  const blobs = new Map(files.map(({ name, blob }) => [name, blob]));
  return files.flatMap((file) => {
    const beside = file.name.replace(/[^/]*$/, SCHEMA_FILE);
    return beside === file.name ? [] : [{ ...file, schema: blobs.get(beside) }];
  });
}

/** One file opens on `side`, or on the left if nothing is open. Two replace what is open. */
export function addFiles(chosen: Iterable<File>, side?: number): void {
  const files = [...chosen].map((blob) => ({ name: blob.name, blob }));
  if (files.length === 0) return;
  inTurn(() => {
    const dumps = withSchemas(files);
    if (dumps.length === 0) throw new Error(`Choose ${SCHEMA_FILE} together with its dumps.`);
    return openFiles(dumps, { side });
  });
}

async function runOf({ name, files }: Folder): Promise<Run> {
  if (!(await fileWorker().hasDumps(files.map((file) => file.name)))) {
    throw new Error(`${name} holds no dumps; expected .json, .py, .tir, .txt or .mlir files.`);
  }
  return { name, files: withSchemas(files).map(withId) };
}

async function openFolders(folders: readonly Folder[], side?: number): Promise<void> {
  const databases = folders.flatMap(({ name, files }) =>
    withSchemas(files)
      .filter((file) => file.name === DATABASE_FILE)
      .map((file) => ({ ...file, name: `${name}/${file.name}` })),
  );
  if (databases.length === folders.length) return openFiles(databases, { side });
  openRuns(await Promise.all(folders.map(runOf)), { side });
}

export function addPickedFolder(chosen: readonly File[], side?: number): void {
  if (chosen.length === 0) return;
  const [name] = chosen[0].webkitRelativePath.split('/');
  const files = chosen.map((blob) => ({
    name: blob.webkitRelativePath.slice(name.length + 1),
    blob,
  }));
  inTurn(() => openFolders([{ name, files }], side));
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

/** Takes its files and those one level down, or at any depth in a tree that mlir-opt wrote. */
async function readFolder(root: FileSystemDirectoryEntry): Promise<Folder> {
  const files: NewFile[] = [];
  const pending = [root];
  for (const directory of pending) {
    const goesDeeper = directory === root || directory.fullPath.includes('/builtin_module_');
    for (const entry of await entriesOf(directory)) {
      if (entry.isDirectory && goesDeeper) pending.push(entry as FileSystemDirectoryEntry);
      if (!entry.isFile) continue;
      const blob = await new Promise<File>((...ends) =>
        (entry as FileSystemFileEntry).file(...ends),
      );
      files.push({ name: entry.fullPath.slice(root.fullPath.length + 1), blob });
    }
  }
  return { name: root.name, files };
}

export function addDroppedFolders(roots: readonly FileSystemDirectoryEntry[], side?: number): void {
  inTurn(async () => openFolders(await Promise.all(roots.map(readFolder)), side));
}
