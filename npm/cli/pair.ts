// What the commands that compare two dumps have in common.
import { type CommonForm, commonForm, isDatabase, type Value } from 'irlens';
import { COMPARE_FLAGS } from './compare-flags.js';
import { describeError, UsageError } from './errors.js';
import type { FlagValues } from './flags.js';
import { FUNCTION_FLAGS, narrowModules, narrowWorkloads } from './function-flag.js';
import { displayName, DumpReader, INPUT_FLAGS } from './input.js';
import { OUTPUT_FLAGS } from './output.js';
import { pickWorkloads, type WORKLOAD_FLAGS } from './workload-flag.js';

export const PAIR_FLAGS = { ...FUNCTION_FLAGS, ...COMPARE_FLAGS, ...INPUT_FLAGS, ...OUTPUT_FLAGS };

/** What the two values that are compared leave out of the two files. */
export type Caveats = Pick<CommonForm, 'approximate' | 'notCompared'>;

export function pairName(files: readonly string[]): string {
  return files.map(displayName).join(' and ');
}

/** A database is compared with a dump only if it has just one workload. */
function soleModule(value: Value): Value {
  if (!isDatabase(value)) return value;
  if (value.length === 1) return value[0].module;
  throw new Error(
    `only one is a database; choose one of its ${value.length} workloads with --workload N`,
  );
}

/** Reads two dumps, or two databases, for `compare`, whose errors then name both files. */
export async function comparePair<T>(
  files: readonly string[],
  flags: FlagValues<typeof PAIR_FLAGS & typeof WORKLOAD_FLAGS>,
  compare: (lhs: Value, rhs: Value, form: Caveats) => T,
): Promise<T> {
  if (files.length !== 2) throw new UsageError(`expected two files, found ${files.length}`);
  const reader = await DumpReader.create(flags);
  const read = [await reader.read(files[0]), await reader.read(files[1])];
  const [lhs, rhs] = pickWorkloads(files, read, flags);
  try {
    if (isDatabase(lhs) && isDatabase(rhs)) {
      narrowWorkloads([...lhs, ...rhs], flags.function);
      return compare(lhs, rhs, { approximate: false, notCompared: [] });
    }
    const form = commonForm(soleModule(lhs), soleModule(rhs));
    return compare(...narrowModules(form.lhs, form.rhs, flags.function), form);
  } catch (error) {
    throw new Error(`${pairName(files)}: ${describeError(error)}`, { cause: error });
  }
}
