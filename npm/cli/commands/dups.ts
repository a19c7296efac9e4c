import { duplicates } from 'irlens';
import { defineCommand, ExitStatus } from '../command.js';
import { COMPARE_FLAGS, compareOptions } from '../compare-flags.js';
import { describeError, UsageError } from '../errors.js';
import { FUNCTION_FLAGS, matchingFunctions } from '../function-flag.js';
import { displayName, DumpReader, INPUT_FLAGS } from '../input.js';
import { OUTPUT_FLAGS, printJson, printLines } from '../output.js';
import { counted, escapeControls, painter } from '../text.js';

export const command = defineCommand({
  operands: 'FILE',
  description: [
    'Lists the functions of a module that are the same but for their names, a group a line.',
    'With --function, only the groups that hold a matching function.',
  ],
  flags: { ...FUNCTION_FLAGS, ...COMPARE_FLAGS, ...INPUT_FLAGS, ...OUTPUT_FLAGS },

  async run(files, flags) {
    if (files.length !== 1) throw new UsageError(`expected one file, found ${files.length}`);
    const module = await (await DumpReader.create(flags)).read(files[0]);
    const file = displayName(files[0]);
    let groups: string[][];
    try {
      const chosen = matchingFunctions(module, flags.function);
      const all = duplicates(module, compareOptions(flags));
      groups = all.filter((group) => group.some((name) => chosen.has(name)));
    } catch (error) {
      throw new Error(`${file}: ${describeError(error)}`, { cause: error });
    }

    if (flags.json) {
      await printJson(groups);
    } else {
      const spare = groups.flat().length - groups.length;
      const summary = spare
        ? `${counted(spare, 'duplicate function')}, in ${counted(groups.length, 'group')}`
        : 'no duplicate functions';
      await printLines([
        `${escapeControls(file)}: ${painter(flags.color)('bold', summary)}`,
        ...groups.map((group) => `  ${escapeControls(group.join(', '))}`),
      ]);
    }
    return ExitStatus.Success;
  },
});
