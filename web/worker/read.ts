// In the worker: from the page's files and runs to values.
import { internal, type Value } from 'irlens';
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
