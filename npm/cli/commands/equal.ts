import { firstMismatch, type Mismatch, type MismatchExcerpts, mismatchExcerpts } from 'irlens';
import { defineCommand, ExitStatus } from '../command.js';
import { compareOptions } from '../compare-flags.js';
import { printJson, printLines } from '../output.js';
import { comparePair, PAIR_FLAGS, pairName } from '../pair.js';
import { escapeControls, type Paint, painter, terminalWidth, wantsColor } from '../text.js';

export const command = defineCommand({
  operands: 'A B',
  description: [
    'Says whether two dumps are structurally equal, and where they first differ.',
    'The status is 0 if they are equal, 1 if they differ, and 2 on trouble.',
  ],
  flags: PAIR_FLAGS,

  async run(files, flags) {
    const options = compareOptions(flags);
    const width = Math.max((terminalWidth() ?? 100) - MARGIN, 0);
    const layout = { color: wantsColor(flags.color), width };
    const { mismatch, excerpts, approximate } = await comparePair(
      files,
      flags,
      (lhs, rhs, approximate) => {
        const mismatch = firstMismatch(lhs, rhs, options);
        const isShown = mismatch !== null && !flags.json;
        return {
          approximate,
          mismatch,
          excerpts: isShown ? mismatchExcerpts(lhs, rhs, options, layout) : null,
        };
      },
    );

    const pair = escapeControls(pairName(files));
    const paint = painter(flags.color);
    const caveat = approximate ? ' (approximate: compared as TVMScript)' : '';
    if (flags.json)
      await printJson({
        equal: mismatch === null,
        ...(approximate && { approximate }),
        ...mismatch,
      });
    else if (!mismatch)
      await printLines([`${pair} ${paint('green', 'are structurally equal')}${caveat}`]);
    else
      await printLines([
        `${pair} ${paint('red', 'differ')}${caveat}`,
        ...report(mismatch, excerpts, paint),
      ]);
    return mismatch ? ExitStatus.Different : ExitStatus.Success;
  },
});

const MARGIN = '  function:  '.length;

function report(mismatch: Mismatch, excerpts: MismatchExcerpts | null, paint: Paint): string[] {
  const rows: [label: string, text: string][] = [];
  if (mismatch.function !== null) rows.push(['function:', escapeControls(mismatch.function)]);
  const [left, right] = [mismatch.lhs, mismatch.rhs].map((path) =>
    path.line === undefined
      ? escapeControls(path.toShortString())
      : `line ${path.line}, column ${path.column ?? 1}`,
  );
  if (left === right) rows.push(['at:', left]);
  else rows.push(['left at:', left], ['right at:', right]);
  rows.push(['reason:', escapeControls(mismatch.reason)]);
  if (excerpts?.hidden) rows.push(['hidden:', 'TVMScript does not show this difference']);
  if (excerpts) rows.push(['left:', excerpts.lhs], ['right:', excerpts.rhs]);

  return rows.map(([label, text]) => {
    const gap = ' '.repeat(MARGIN - 2 - label.length);
    return `  ${paint('bold', label)}${gap}${text.replaceAll('\n', `\n${' '.repeat(MARGIN)}`)}`;
  });
}
