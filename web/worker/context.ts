// What a view's handlers are given in the worker.
import { type CompareOptions, load, loadWithFoundSchema, type Value } from 'irlens';
import type { Inputs, Source } from './protocol.js';

export interface Dump {
  readonly name: string;
  readonly value: Value;
}

export interface Context {
  /** None, one, or the left and the right. */
  readonly files: readonly Dump[];
  readonly options: Required<CompareOptions>;
  /** Says what the worker is doing, beside the Cancel button. */
  readonly progress: (text: string) => void;
  /** Computes once for these files and options. All views share the keys. */
  readonly memo: <T>(key: string, compute: () => T) => T;
}

/** A view's worker.ts exports `handlers`. Arguments and results must survive structuredClone. */
export type Handlers = Record<string, (context: Context, ...args: never[]) => unknown>;

let dumps = new Map<number, Dump>();
let remembered = { inputs: '', values: new Map<string, unknown>() };

export async function readDump(file: Omit<Source, 'id'>, schemaFile?: Blob): Promise<Dump> {
  const { name, blob } = file;
  const bytes = await blob.arrayBuffer().catch((cause: unknown) => {
    throw new Error(`${name}: cannot be read; it is a folder, or has changed or moved`, { cause });
  });
  if (!schemaFile) {
    const found = await file.schema?.arrayBuffer();
    return { name, value: loadWithFoundSchema(bytes, found, name) as Value };
  }
  const schema = new Uint8Array(await schemaFile.arrayBuffer());
  return { name, value: load(new Uint8Array(bytes), { name, schema }) as Value };
}

export async function contextFor(
  { files, options, schema }: Inputs,
  progress: Context['progress'],
): Promise<Context> {
  const wanted = new Map<number, Dump>();
  for (const file of files) {
    if (!dumps.has(file.id)) progress(`Reading ${file.name}`);
    wanted.set(file.id, dumps.get(file.id) ?? (await readDump(file, schema)));
  }
  dumps = wanted;

  const inputs = JSON.stringify([[...wanted.keys()], options]);
  if (inputs !== remembered.inputs) remembered = { inputs, values: new Map() };
  const { values } = remembered;
  return {
    files: [...wanted.values()],
    options,
    progress,
    memo<T>(key: string, compute: () => T) {
      if (!values.has(key)) values.set(key, compute());
      return values.get(key) as T;
    },
  };
}
