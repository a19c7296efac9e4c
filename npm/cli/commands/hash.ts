import { fingerprint, structuralHash, type Value } from 'irlens';
import { defineCommand, ExitStatus } from '../command.js';
import { COMPARE_FLAGS, compareOptions } from '../compare-flags.js';
import { describeError, SchemaFileError, UsageError } from '../errors.js';
import { FUNCTION_FLAGS, matchingFunctions } from '../function-flag.js';
import { displayName, DumpReader, INPUT_FLAGS } from '../input.js';
import { isOutputClosed, OUTPUT_FLAGS, printError, printJson, printLines } from '../output.js';
import { escapeControls } from '../text.js';

interface Digest {
  /** Absent for a whole file. */
  name?: string;
  digest: string;
}

export const command = defineCommand({
  operands: 'FILE...',
  description: [
    'Prints a 128-bit fingerprint for each dump, laid out like sha256sum.',
    'Dumps that are equal under the same options have the same fingerprint.',
  ],
  flags: {
    tvm: { type: 'boolean', help: "print TVM's structural hash, in decimal; implies --strict" },
    'per-function': { type: 'boolean', help: 'print a line for each function of a module' },
    ...FUNCTION_FLAGS,
    ...COMPARE_FLAGS,
    ...INPUT_FLAGS,
    ...OUTPUT_FLAGS,
  },

  async run(files, flags) {
    if (files.length === 0) throw new UsageError("expected a file, or '-' for standard input");
    const reader = await DumpReader.create(flags);
    const options = compareOptions({ ...flags, strict: flags.strict || flags.tvm });

    const digestOf = (value: Value): string =>
      flags.tvm ? String(structuralHash(value, options)) : fingerprint(value, options);

    async function digestsOf(file: string): Promise<Digest[]> {
      const value = await reader.read(file);
      try {
        if (!flags['per-function'] && !flags.function) return [{ digest: digestOf(value) }];
        const chosen = [...matchingFunctions(value, flags.function)];
        return chosen.map(([name, body]) => ({ name, digest: digestOf(body) }));
      } catch (error) {
        throw new Error(`${displayName(file)}: ${describeError(error)}`, { cause: error });
      }
    }

    let status: ExitStatus = ExitStatus.Success;
    const records: object[] = [];
    for (const file of files) {
      if (isOutputClosed()) break;
      let digests: Digest[];
      try {
        digests = await digestsOf(file);
      } catch (error) {
        // A bad schema would fail every file in the same way.
        if (error instanceof SchemaFileError) throw error;
        printError(describeError(error));
        status = ExitStatus.Trouble;
        continue;
      }
      for (const { name, digest } of digests) {
        const subject = name === undefined ? file : `${file}:${name}`;
        const kind = flags.tvm ? 'hash' : 'fingerprint';
        if (flags.json) records.push({ file, function: name, [kind]: digest });
        else await printLines([`${digest}  ${escapeControls(subject)}`]);
      }
    }
    if (flags.json) await printJson(records);
    return status;
  },
});
