import { diffView, formatDiff, type Value } from 'irlens';
import { defineCommand, ExitStatus } from '../command.js';
import { compareOptions } from '../compare-flags.js';
import { compareAndReport, HTML_FLAGS } from '../explorer/html-flag.js';
import { countOf } from '../flags.js';
import { answerGit, type Operands } from '../git.js';
import { CONTEXT_FLAGS, printJson, printLines } from '../output.js';
import { type Caveats, PAIR_FLAGS, pairName } from '../pair.js';
import { escapeControls, terminalWidth, wantsColor } from '../text.js';
import { WORKLOAD_FLAGS } from '../workload-flag.js';

export const command = defineCommand({
  operands: 'A B',
  description: [
    'Says what happened between two dumps: each rewrite once, with all its places.',
    'For two MetaSchedule databases: which workloads are the same, changed, added or removed.',
    'The status is 0 if they are equal, 1 if they differ, and 2 on trouble.',
    "As git's external diff it takes git's arguments, and the status is always 0.",
  ],
  flags: {
    summary: { type: 'boolean', help: 'print only a line for each rewrite' },
    each: { type: 'boolean', help: 'print every change in full, in the order of the text' },
    stat: {
      type: 'boolean',
      help: 'print only a line for each changed function, or each workload',
    },
    ...CONTEXT_FLAGS,
    width: {
      type: 'string',
      placeholder: 'N',
      help: "cut lines of code to N columns; by default only a terminal's width does",
    },
    'max-changes': {
      type: 'string',
      placeholder: 'N',
      help: 'show N changes, as --each does, and count the rest',
    },
    ...HTML_FLAGS,
    ...WORKLOAD_FLAGS,
    ...PAIR_FLAGS,
  },

  async run(operands, flags) {
    const options = compareOptions(flags);
    const context = countOf('context', flags.context);
    const maxChanges = countOf('max-changes', flags['max-changes']);
    const width = countOf('width', flags.width) ?? terminalWidth();

    const layout = { color: wantsColor(flags.color), width, context, maxChanges };
    const { summary, each } = flags;
    const stat = flags.stat || flags.html !== undefined;

    const show = async ({ files, title, sides }: Operands): Promise<ExitStatus> => {
      // The two values are already in a common form, so they no longer show all that it left out.
      const viewOf = (lhs: Value, rhs: Value, { approximate, notCompared }: Caveats) => {
        const view = diffView(...sides(lhs, rhs), options);
        if (!approximate) return view;
        const { equal, changes, coarse } = view.diff;
        return { ...view, diff: { equal, approximate, notCompared, changes, coarse } };
      };

      if (flags.json) {
        const result = await compareAndReport(files, flags, (...pair) => {
          const { diff, rewrites } = viewOf(...pair);
          return { ...diff, rewrites };
        });
        const changes = result.changes.slice(0, maxChanges);
        const omitted = result.changes.length - changes.length;
        await printJson(omitted > 0 ? { ...result, changes, omitted } : result);
        return result.equal ? ExitStatus.Success : ExitStatus.Different;
      }

      const { equal, text } = await compareAndReport(files, flags, (...pair) => {
        const view = viewOf(...pair);
        return {
          equal: view.diff.equal,
          text: formatDiff(view, { ...layout, stat, summary, each }),
        };
      });
      await printLines([`${escapeControls(title)}: ${text}`]);
      return equal ? ExitStatus.Success : ExitStatus.Different;
    };

    return (
      (await answerGit(operands, show)) ??
      show({ files: operands, title: pairName(operands), sides: (lhs, rhs) => [lhs, rhs] })
    );
  },
});
