// The flags of `irlens passes`, for one run or two.
import { HTML_FLAGS } from '../explorer/html-flag.js';
import { countOf, type FlagSpecs, type FlagValues } from '../flags.js';
import { CONTEXT_FLAGS } from '../output.js';
import { PAIR_FLAGS } from '../pair.js';
import { terminalWidth, wantsColor } from '../text.js';

export const PASSES_FLAGS = {
  all: {
    type: 'boolean',
    help: 'list the passes that changed nothing, and every rewrite and function',
  },
  stat: { type: 'boolean', help: 'with --function or two runs, leave out the diffs' },
  summary: { type: 'boolean', help: 'in the diffs, print only a line for each rewrite' },
  each: { type: 'boolean', help: 'in the diffs, print every change in full' },
  width: { type: 'string', placeholder: 'N', help: 'cut lines of code to N columns' },
  ...CONTEXT_FLAGS,
  'max-changes': { type: 'string', placeholder: 'N', help: 'show N changes for each pass' },
  ...HTML_FLAGS,
  ...PAIR_FLAGS,
} as const satisfies FlagSpecs;

export type PassesFlags = FlagValues<typeof PASSES_FLAGS>;

export function layoutOf(flags: PassesFlags) {
  return {
    color: wantsColor(flags.color),
    summary: flags.summary,
    each: flags.each,
    width: countOf('width', flags.width) ?? terminalWidth(),
    context: countOf('context', flags.context),
    maxChanges: countOf('max-changes', flags['max-changes']),
  };
}
