import {
  type CompareOptions,
  duplicates,
  internal,
  isDatabase,
  labelWorkloads,
  repeatedWorkloads,
  type Value,
  type Workload,
} from 'irlens';
import { defineCommand, ExitStatus } from '../command.js';
import { COMPARE_FLAGS, compareOptions } from '../compare-flags.js';
import { describeError, UsageError } from '../errors.js';
import { FUNCTION_FLAGS, matchingFunctions, narrowWorkloads } from '../function-flag.js';
import { displayName, DumpReader, INPUT_FLAGS } from '../input.js';
import { OUTPUT_FLAGS, printJson, printLines } from '../output.js';
import { counted, escapeControls, painter } from '../text.js';

interface Repeats {
  readonly noun: string;
  /** Functions by name, or workloads by number. */
  readonly groups: readonly (readonly (string | number)[])[];
  readonly lines: readonly string[];
}

function inModule(module: Value, options: CompareOptions, globs?: readonly string[]): Repeats {
  const chosen = matchingFunctions(module, globs);
  const groups = duplicates(module, options).filter((group) =>
    group.some((name) => chosen.has(name)),
  );
  return { noun: 'duplicate function', groups, lines: groups.map((group) => group.join(', ')) };
}

function inDatabase(
  database: readonly Workload[],
  options: CompareOptions,
  globs?: readonly string[],
): Repeats {
  narrowWorkloads(database, globs);
  const groups = repeatedWorkloads(database, options);
  const labels = labelWorkloads(database);
  const lines = groups.map((group) => {
    const names = group.map((index) => internal.workloadName(labels[index]));
    return `${names.join(', ')}  ${labels[group[0]].description}`;
  });
  return { noun: 'duplicate workload', groups, lines };
}

export const command = defineCommand({
  operands: 'FILE',
  description: [
    'Lists the functions of a module that are the same but for their names, a group a line.',
    'In a MetaSchedule database, it lists the workloads that are repeated.',
    'With --function, only the groups that hold a matching function.',
  ],
  flags: { ...FUNCTION_FLAGS, ...COMPARE_FLAGS, ...INPUT_FLAGS, ...OUTPUT_FLAGS },

  async run(files, flags) {
    if (files.length !== 1) throw new UsageError(`expected one file, found ${files.length}`);
    const value = await (await DumpReader.create(flags)).read(files[0]);
    const file = displayName(files[0]);
    let repeats: Repeats;
    try {
      const options = compareOptions(flags);
      repeats = isDatabase(value)
        ? inDatabase(value, options, flags.function)
        : inModule(value, options, flags.function);
    } catch (error) {
      throw new Error(`${file}: ${describeError(error)}`, { cause: error });
    }

    const { noun, groups, lines } = repeats;
    if (flags.json) {
      await printJson(groups);
    } else {
      const spare = groups.flat().length - groups.length;
      const summary = spare
        ? `${counted(spare, noun)}, in ${counted(groups.length, 'group')}`
        : `no ${noun}s`;
      await printLines([
        `${escapeControls(file)}: ${painter(flags.color)('bold', summary)}`,
        ...lines.map((line) => `  ${escapeControls(line)}`),
      ]);
    }
    return ExitStatus.Success;
  },
});
