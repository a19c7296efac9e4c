// What a view's handlers are given in the worker.
import { type CompareOptions, internal, type Value, type Workload } from 'irlens';
import type { Inputs, Reading, Source } from '../protocol/messages.js';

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

export async function readDump(file: Omit<Source, 'id'>, reading: Reading): Promise<Dump> {
  const { name, blob } = file;
  const bytes = await blob.arrayBuffer().catch((cause: unknown) => {
    throw new Error(`${name}: cannot be read; it is a folder, or has changed or moved`, { cause });
  });
  const [schema, found] = await Promise.all([
    reading.schema?.arrayBuffer(),
    file.schema?.arrayBuffer(),
  ]);
  const options = { name, schema, release: reading.release };
  return { name, value: internal.loadBeside(bytes, options, () => found) as Value };
}

function dumpOf({ id, name, workload }: Source): Dump {
  const { value } = dumps.get(id)!;
  return { name, value: workload === undefined ? value : (value as Workload[])[workload].module };
}

export async function contextFor(
  { files, options, ...reading }: Inputs,
  progress: Context['progress'],
): Promise<Context> {
  // Both databases are kept while the workloads of one are open.
  const wanted = new Map(files.some(({ workload }) => workload !== undefined) ? dumps : []);
  for (const file of files) {
    const known = wanted.get(file.id) ?? dumps.get(file.id);
    if (!known) progress(`Reading ${file.name}`);
    wanted.set(file.id, known ?? (await readDump(file, reading)));
  }
  dumps = wanted;

  const inputs = JSON.stringify([files.map(({ id, workload }) => [id, workload]), options]);
  if (inputs !== remembered.inputs) remembered = { inputs, values: new Map() };
  const { values } = remembered;
  return {
    files: files.map(dumpOf),
    options,
    progress,
    memo<T>(key: string, compute: () => T) {
      if (!values.has(key)) values.set(key, compute());
      return values.get(key) as T;
    },
  };
}
