import { firstMismatch, IrlensError } from 'irlens';
import { defineCommand, ExitStatus } from '../command.js';
import { COMPARE_FLAGS, compareOptions } from '../compare-flags.js';
import { UsageError } from '../errors.js';
import { displayName, DumpReader, INPUT_FLAGS } from '../input.js';
import { OUTPUT_FLAGS, printJson, printLines } from '../output.js';
import { columns, escapeControls, type Paint, painter } from '../text.js';

type Mismatch = NonNullable<ReturnType<typeof firstMismatch>>;

export const command = defineCommand({
  operands: 'A B',
  description: [
    'Says whether two dumps are structurally equal, and where they first differ.',
    'The status is 0 if they are equal, 1 if they differ, and 2 on trouble.',
  ],
  flags: { ...COMPARE_FLAGS, ...INPUT_FLAGS, ...OUTPUT_FLAGS },

  async run(files, flags) {
    if (files.length !== 2) throw new UsageError(`expected two files, found ${files.length}`);
    const reader = await DumpReader.create(flags);
    const lhs = await reader.read(files[0]);
    const rhs = await reader.read(files[1]);
    const pair = files.map(displayName).join(' and ');

    let mismatch: Mismatch | null;
    try {
      mismatch = firstMismatch(lhs, rhs, compareOptions(flags));
    } catch (error) {
      if (!(error instanceof IrlensError)) throw error;
      throw new Error(`${pair}: ${error.message}`, { cause: error });
    }

    if (flags.json) await printJson({ equal: mismatch === null, ...mismatch });
    else await printLines(report(escapeControls(pair), mismatch, painter(flags.color)));
    return mismatch ? ExitStatus.Different : ExitStatus.Success;
  },
});

function report(pair: string, mismatch: Mismatch | null, paint: Paint): string[] {
  if (!mismatch) return [`${pair} ${paint('green', 'are structurally equal')}`];

  const rows: [label: string, text: string][] = [];
  if (mismatch.function !== null) rows.push(['function:', mismatch.function]);
  const [left, right] = [String(mismatch.lhs), String(mismatch.rhs)];
  if (left === right) rows.push(['at:', left]);
  else rows.push(['left at:', left], ['right at:', right]);
  rows.push(['reason:', mismatch.reason]);

  return [
    `${pair} ${paint('red', 'differ')}`,
    ...columns(rows.map(([label, text]) => [paint('bold', label), escapeControls(text)])),
  ];
}
