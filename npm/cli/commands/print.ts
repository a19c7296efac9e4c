import { functions, internal, print, type Value } from 'irlens';
import { defineCommand, ExitStatus } from '../command.js';
import { UsageError } from '../errors.js';
import { FUNCTION_FLAGS, matchingNames } from '../function-flag.js';
import { DumpReader, INPUT_FLAGS } from '../input.js';
import { OUTPUT_FLAGS, printJsonText, printLines } from '../output.js';
import { escapeControls } from '../text.js';
import { pickWorkloads, subjectsOf, WORKLOAD_FLAGS } from '../workload-flag.js';

export const command = defineCommand({
  operands: 'FILE',
  description: [
    'Prints a dump of any release as TVMScript, in the syntax of TVM 0.27.',
    'Text, and so MLIR, is printed as it stands in its file.',
  ],
  flags: {
    explicit: { type: 'boolean', help: 'also show what TVMScript hides but equality sees' },
    function: {
      ...FUNCTION_FLAGS.function,
      help: 'print only the functions with such a name; may be repeated',
    },
    ...WORKLOAD_FLAGS,
    ...INPUT_FLAGS,
    ...OUTPUT_FLAGS,
  },

  async run(files, flags) {
    if (files.length !== 1) throw new UsageError("expected one file, or '-' for standard input");
    const read = await (await DumpReader.create(flags)).read(files[0]);
    const [whole] = pickWorkloads(files, [read], flags);
    const explicit = flags.explicit ?? false;
    const subjects = subjectsOf(whole);
    const namesIn = (value: Value) => [...functions(value).keys()];
    const chosen =
      flags.function &&
      matchingNames(
        subjects.flatMap(({ value }) => namesIn(value)),
        flags.function,
      );

    // The printer has escaped every control character.
    function textsOf(value: Value): string[] {
      if (!chosen) return [print(value, { explicit })];
      return namesIn(value)
        .filter((name) => chosen.has(name))
        .sort()
        .map((name) => print(value, { explicit, function: name }));
    }

    const parts = subjects.flatMap(({ value, label }) => {
      const texts = textsOf(value);
      if (!label || texts.length === 0) return texts;
      return `# ${internal.workloadName(label)}  ${escapeControls(label.description)}\n${texts.join('\n\n')}`;
    });
    const text = parts.join('\n\n');
    await (flags.json ? printJsonText(text) : printLines([text]));
    return ExitStatus.Success;
  },
});
