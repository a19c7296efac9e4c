import { fingerprint, structuralHash } from 'irlens';
import { defineCommand, ExitStatus } from '../command.js';
import { COMPARE_FLAGS, compareOptions } from '../compare-flags.js';
import { describeError, SchemaFileError, UsageError } from '../errors.js';
import { displayName, DumpReader, INPUT_FLAGS } from '../input.js';
import { isOutputClosed, OUTPUT_FLAGS, printError, printJson, printLines } from '../output.js';
import { escapeControls } from '../text.js';

export const command = defineCommand({
  operands: 'FILE...',
  description: [
    'Prints a 128-bit fingerprint for each dump, laid out like sha256sum.',
    'Dumps that are equal under the same options have the same fingerprint.',
  ],
  flags: {
    tvm: { type: 'boolean', help: "print TVM's structural hash, in decimal; implies --strict" },
    ...COMPARE_FLAGS,
    ...INPUT_FLAGS,
    ...OUTPUT_FLAGS,
  },

  async run(files, flags) {
    if (files.length === 0) throw new UsageError("expected a file, or '-' for standard input");
    const reader = await DumpReader.create(flags);
    const options = compareOptions({ ...flags, strict: flags.strict || flags.tvm });

    async function digestOf(file: string): Promise<string> {
      const value = await reader.read(file);
      try {
        return flags.tvm ? String(structuralHash(value, options)) : fingerprint(value, options);
      } catch (error) {
        throw new Error(`${displayName(file)}: ${describeError(error)}`, { cause: error });
      }
    }

    let status: ExitStatus = ExitStatus.Success;
    const records: object[] = [];
    for (const file of files) {
      if (isOutputClosed()) break;
      let digest: string;
      try {
        digest = await digestOf(file);
      } catch (error) {
        // A bad schema would fail every file in the same way.
        if (error instanceof SchemaFileError) throw error;
        printError(describeError(error));
        status = ExitStatus.Trouble;
        continue;
      }
      if (flags.json) records.push({ file, [flags.tvm ? 'hash' : 'fingerprint']: digest });
      else await printLines([`${digest}  ${escapeControls(file)}`]);
    }
    if (flags.json) await printJson(records);
    return status;
  },
});
