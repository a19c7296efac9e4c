import { diffView } from 'irlens';
import type { Context, Handlers } from '../../worker/context.js';
import type { TextSource } from '../code/listing.js';
import { membersOf, rangeOf, scriptOf } from '../code/print.js';
import { pairText } from './pair-text.js';
import { summaryOf } from './summary.js';

function viewOf({ files, options, memo, progress }: Context) {
  return memo('diffView', () => {
    progress('Comparing');
    return diffView(files[0].value, files[1].value, options);
  });
}

export const handlers = {
  summary: (context: Context) => summaryOf(viewOf(context)),

  text(context: Context, pair: number, explicit: boolean) {
    const roots = context.files.map(({ value }) => value);
    const mayPrintRoot = roots.some((root) => membersOf(root) === null);
    const functionView = viewOf(context).functions[pair];
    context.progress('Printing');
    const names = [functionView.lhsName, functionView.rhsName];
    return { ...pairText(roots, functionView, explicit, mayPrintRoot), pair, explicit, names };
  },

  /** Where a consequence is in each of `sources`. */
  consequenceRanges(
    context: Context,
    [pair, position, index]: readonly number[],
    sources: readonly (TextSource | undefined)[],
  ) {
    const { lhs, rhs } =
      viewOf(context).functions[pair].changes[position].change.consequences[index];
    return [lhs, rhs].map((path, side) => {
      const source = sources[side];
      return path && source ? rangeOf(scriptOf(context.files[side].value, source), path) : null;
    });
  },
} satisfies Handlers;
