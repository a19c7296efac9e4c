import { internal, IrlensError, isDatabase, loadAll, Node, splitLog, type Value } from 'irlens';
import type { NewFile } from '../../protocol/messages.js';
import type { Context, Handlers } from '../context.js';
import { membersOf } from '../print.js';
import { bytesOf } from '../read.js';
import { isText } from '../roots.js';

function summary(root: Value): string {
  if (isDatabase(root)) return `${root.length} ${root.length === 1 ? 'workload' : 'workloads'}`;
  if (!(root instanceof Node)) return 'not a module';
  const form = isText(root)
    ? root.schema?.family.title
    : root.schema && `TVM ${root.schema.release}`;
  const size = membersOf(root)?.size;
  const contents = size === undefined ? root.typeKey : `${size} function${size === 1 ? '' : 's'}`;
  return [form, contents].filter(Boolean).join(', ');
}

/** A name picks a program only if no other has it. */
const picksOf = (names: readonly string[]) =>
  names.map((name, i) =>
    name && names.indexOf(name) === names.lastIndexOf(name) ? name : String(i + 1),
  );

/** Nothing if it cannot be read: loading the file then says why. */
async function listed<T>(file: NewFile, list: (bytes: ArrayBuffer) => T[]): Promise<T[]> {
  try {
    return list(await bytesOf(file));
  } catch (error) {
    if (error instanceof IrlensError) return [];
    throw error;
  }
}

/** Listing the programs parses the file again. Larger files are printed modules, and hold one. */
const LARGEST_LISTED = 4_000_000;

export const handlers = {
  describe: ({ files }: Context) =>
    files.map(({ value }) => ({
      summary: summary(value),
      isDatabase: isDatabase(value),
      isText: isText(value),
    })),

  /** How to pick each of a text's programs, if it has several. */
  async programs(_: Context, file: NewFile) {
    const found = file.blob.size > LARGEST_LISTED ? [] : await listed(file, loadAll);
    return found.length > 1 ? picksOf(found.map(({ name }) => name)) : undefined;
  },

  /** The file as a run, if it is a log of several dumps. */
  async log({ progress }: Context, file: NewFile) {
    const { name } = file;
    progress(`Reading ${name}`);
    const entries = await listed(file, splitLog);
    if (entries.length < 2) return undefined;
    const files = entries.map(({ bytes }, i) => ({
      name: `${name}#${i + 1}`,
      blob: new Blob([bytes.slice()]),
    }));
    const stages = entries.map(({ pass, before, failed }, i) => ({
      pass,
      before,
      failed,
      files: [files[i].name],
    }));
    return { name, files, stages };
  },

  hasDumps: (_: Context, names: readonly string[]) => internal.passStages(names).length > 0,
} satisfies Handlers;
