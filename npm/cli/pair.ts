// What the commands that compare two dumps have in common.
import { commonForm, type Value } from 'irlens';
import { COMPARE_FLAGS } from './compare-flags.js';
import { describeError, UsageError } from './errors.js';
import type { FlagValues } from './flags.js';
import { FUNCTION_FLAGS, narrowModules } from './function-flag.js';
import { displayName, DumpReader, INPUT_FLAGS } from './input.js';
import { OUTPUT_FLAGS } from './output.js';

export const PAIR_FLAGS = { ...FUNCTION_FLAGS, ...COMPARE_FLAGS, ...INPUT_FLAGS, ...OUTPUT_FLAGS };

export function pairName(files: readonly string[]): string {
  return files.map(displayName).join(' and ');
}

/** Reads two dumps for `compare`, whose errors then name both files. */
export async function comparePair<T>(
  files: readonly string[],
  flags: FlagValues<typeof PAIR_FLAGS>,
  compare: (lhs: Value, rhs: Value, approximate: boolean) => T,
): Promise<T> {
  if (files.length !== 2) throw new UsageError(`expected two files, found ${files.length}`);
  const reader = await DumpReader.create(flags);
  const lhs = await reader.read(files[0]);
  const rhs = await reader.read(files[1]);
  try {
    const form = commonForm(lhs, rhs);
    return compare(...narrowModules(form.lhs, form.rhs, flags.function), form.approximate);
  } catch (error) {
    throw new Error(`${pairName(files)}: ${describeError(error)}`, { cause: error });
  }
}
