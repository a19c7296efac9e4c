import { functions, print } from 'irlens';
import { defineCommand, ExitStatus } from '../command.js';
import { UsageError } from '../errors.js';
import { matchesGlob } from '../glob.js';
import { displayName, DumpReader, INPUT_FLAGS } from '../input.js';
import { OUTPUT_FLAGS, printJson, printLines } from '../output.js';

export const command = defineCommand({
  operands: 'FILE',
  description: ['Prints a dump of any release as TVMScript, in the syntax of TVM 0.27.'],
  flags: {
    explicit: { type: 'boolean', help: 'also show what TVMScript hides but equality sees' },
    function: {
      type: 'string',
      multiple: true,
      placeholder: 'GLOB',
      help: 'print only the functions with such a name; may be repeated',
    },
    ...INPUT_FLAGS,
    ...OUTPUT_FLAGS,
  },

  async run(files, flags) {
    if (files.length !== 1) throw new UsageError("expected one file, or '-' for standard input");
    const value = await (await DumpReader.create(flags)).read(files[0]);
    const explicit = flags.explicit ?? false;
    const globs = flags.function ?? [];

    function printMatches(): string {
      const names = [...functions(value).keys()].filter((name) =>
        globs.some((glob) => matchesGlob(glob, name)),
      );
      if (names.length === 0) {
        throw new Error(`${displayName(files[0])}: no function matches ${globs.join(' or ')}`);
      }
      return names
        .sort()
        .map((name) => print(value, { explicit, function: name }))
        .join('\n\n');
    }

    // The printer has escaped every control character.
    const text = globs.length === 0 ? print(value, { explicit }) : printMatches();
    await (flags.json ? printJson({ text }) : printLines([text]));
    return ExitStatus.Success;
  },
});
