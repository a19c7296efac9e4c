// In the worker: from the page's files and runs to values.
import { internal, Node, type Value } from 'irlens';
import type { NewFile, Reading, Run, Source } from '../protocol/messages.js';

export interface Dump {
  readonly name: string;
  readonly value: Value;
}

export function bytesOf({ name, blob }: NewFile): Promise<ArrayBuffer> {
  return blob.arrayBuffer().catch((cause: unknown) => {
    throw new Error(`${name}: cannot be read; it is a folder, or has changed or moved`, { cause });
  });
}

export async function readDump(file: Source, reading: Reading): Promise<Dump> {
  const { name, pick } = file;
  const [bytes, schema, found] = await Promise.all([
    bytesOf(file),
    reading.schema?.arrayBuffer(),
    file.schema?.arrayBuffer(),
  ]);
  const options = { name, schema, release: reading.release, pick };
  return { name, value: internal.loadBeside(bytes, options, () => found) as Value };
}

/** A run as the library takes it. */
export function sourceOf({ files, stages, missing = [] }: Run, reading: Reading) {
  return {
    files: stages ?? [...files, ...missing].map(({ name }) => name),
    load: async (name: string): Promise<Value> => {
      const file = files.find((other) => other.name === name);
      if (file) return (await readDump(file, reading)).value;
      throw new Error(missing.find((other) => other.name === name)?.message);
    },
  };
}

/** By the id of a run's first file: its dumps that hold only one function, once that is known. */
const partsOfRuns = new Map<number | undefined, readonly string[]>();
let latest: { id: number; modules: InstanceType<typeof internal.WholeModules> } | undefined;

export function rememberParts(run: Run, parts: readonly string[]): void {
  partsOfRuns.set(run.files.at(0)?.id, parts);
}

/** A dump of a run that holds only one function opens within its module, as that then stood. */
export async function readOpened(source: Source, reading: Reading): Promise<Dump> {
  if (!source.stageOf) return readDump(source, reading);
  const { run, file } = source.stageOf;
  const [{ id }, parts] = [run.files[0], partsOfRuns.get(run.files[0].id)];
  if (!parts?.includes(file)) {
    const dump = await readDump(source, reading);
    // Only MLIR's passes dump parts, and finding out takes reading all the dumps before this one.
    if (parts || !(dump.value instanceof Node) || dump.value.schema?.family.name !== 'mlir')
      return dump;
  }
  if (latest?.id !== id) {
    const stages = run.stages ?? internal.passStages(run.files.map(({ name }) => name));
    latest = { id, modules: new internal.WholeModules(stages, sourceOf(run, reading).load, parts) };
  }
  return { name: source.name, value: (await latest.modules.load(file)).value };
}
