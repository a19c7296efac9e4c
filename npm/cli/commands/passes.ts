import { defineCommand } from '../command.js';
import { UsageError } from '../errors.js';
import { checkReportPath } from '../explorer/html-flag.js';
import { DumpReader } from '../input.js';
import { PASSES_FLAGS } from '../passes/flags.js';
import { traceOneRun } from '../passes/one-run.js';
import { openSource } from '../passes/source.js';
import { compareTwoRuns } from '../passes/two-runs.js';

export const command = defineCommand({
  operands: 'RUN | GOOD BAD',
  description: [
    'A run is a folder with a dump for each pass, or a log that holds them.',
    "For one run, it lists what each pass changed; --function shows that function's diffs.",
    'For two, it names the first pass after which they differ for good, and explains how.',
    'The status is 1 if a pass changed something or two runs diverge, 0 if not, and 2 on trouble.',
  ],
  flags: PASSES_FLAGS,
  async run(operands, flags) {
    if (operands.length !== 1 && operands.length !== 2) {
      throw new UsageError(`expected one or two folders or logs, found ${operands.length}`);
    }
    const reader = await DumpReader.create(flags);
    const sources = await Promise.all(operands.map((operand) => openSource(operand, reader)));
    if (flags.html !== undefined) {
      checkReportPath(flags.html, [...sources.flatMap(({ inputs }) => inputs), flags.schema]);
    }
    const [first, second] = sources;
    return sources.length === 1
      ? traceOneRun(first, flags)
      : compareTwoRuns([first, second], flags);
  },
});
