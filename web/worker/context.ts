// What a view's handlers are given in the worker.
import { type CompareOptions, type Workload } from 'irlens';
import type { Inputs, Reading, Source } from '../protocol/messages.js';
import { type Dump, readOpened } from './read.js';

export interface Context {
  /** None, one, or the left and the right. */
  readonly files: readonly Dump[];
  readonly options: Required<CompareOptions>;
  readonly reading: Reading;
  /** Says what the worker is doing, beside the Cancel button. */
  readonly progress: (text: string) => void;
  /** Computes once for these files and options. All views share the keys. */
  readonly memo: <T>(key: string, compute: () => T) => T;
}

/** A view's worker.ts exports `handlers`. Arguments and results must survive structuredClone. */
export type Handlers = Record<string, (context: Context, ...args: never[]) => unknown>;

let dumps = new Map<string, Dump>();
let remembered = { inputs: '', values: new Map<string, unknown>() };

const keyOf = ({ id, pick }: Source) => `${id} ${pick}`;

function dumpOf(file: Source): Dump {
  const { name, workload } = file;
  const { value } = dumps.get(keyOf(file))!;
  if (workload === undefined) return { name, value };
  const found = (value as Workload[]).at(workload);
  if (!found) throw new Error(`${name}: the database has no such workload`);
  return { name, value: found.module };
}

export async function contextFor(
  { files, options, ...reading }: Inputs,
  progress: Context['progress'],
): Promise<Context> {
  // Both databases are kept while the workloads of one are open.
  const wanted = new Map(files.some(({ workload }) => workload !== undefined) ? dumps : []);
  for (const file of files) {
    const known = wanted.get(keyOf(file)) ?? dumps.get(keyOf(file));
    if (!known) progress(`Reading ${file.name}`);
    wanted.set(keyOf(file), known ?? (await readOpened(file, reading)));
  }
  dumps = wanted;

  const inputs = JSON.stringify([files.map((file) => [keyOf(file), file.workload]), options]);
  if (inputs !== remembered.inputs) remembered = { inputs, values: new Map() };
  const { values } = remembered;
  return {
    files: files.map(dumpOf),
    options,
    reading,
    progress,
    memo<T>(key: string, compute: () => T) {
      if (!values.has(key)) values.set(key, compute());
      return values.get(key) as T;
    },
  };
}
