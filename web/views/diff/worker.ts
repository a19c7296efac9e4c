import type { TextSource } from '../../protocol/listing.js';
import type { Context, Handlers } from '../../worker/context.js';
import { membersOf, rangeOf, scriptOf } from '../../worker/print.js';
import { comparedRoots, isText, viewOf } from '../../worker/roots.js';
import { pairText } from './pair-text.js';
import { rewriteOfEach, summaryOf } from './summary.js';

export const handlers = {
  summary: summaryOf,

  text(context: Context, pair: number, explicit: boolean) {
    const roots = comparedRoots(context);
    const mayPrintRoot = roots.some((root) => membersOf(root) === null);
    const functionView = viewOf(context).functions[pair];
    context.progress('Printing');
    const names = [functionView.lhsName, functionView.rhsName];
    const converted = roots.map((root, side) => root !== context.files[side].value);
    return {
      ...pairText(
        roots,
        functionView,
        explicit,
        mayPrintRoot,
        (change) => viewOf(context).rewrites[rewriteOfEach(context).get(change)!],
      ),
      pair,
      explicit,
      names,
      converted,
      printed: context.files.map(({ value }, side) => isText(roots[side]) && !isText(value)),
    };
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
      return path && source ? rangeOf(scriptOf(comparedRoots(context)[side], source), path) : null;
    });
  },
} satisfies Handlers;
