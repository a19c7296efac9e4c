import type { TextSource } from '../../protocol/listing.js';
import type { Context, Handlers } from '../../worker/context.js';
import { typeOf } from '../../worker/inspector/values.js';
import { firstLineOf, listingOf, membersOf, scriptOf } from '../../worker/print.js';
import { isText, rootOf } from '../../worker/roots.js';

export const handlers = {
  /** A file with no functions is one nameless text. */
  list({ files }: Context, side: number): { name: string | null; type: string }[] {
    const root = files[side].value;
    const members = [...(membersOf(root) ?? [])];
    if (members.length === 0) return [{ name: null, type: typeOf(root) }];
    return members.map(([name, value]) => ({ name, type: typeOf(value) }));
  },

  text(context: Context, source: TextSource) {
    context.progress('Printing');
    const root = rootOf(context, source);
    const script = scriptOf(root, source);
    return { source, listing: listingOf(script, firstLineOf(root, script)), isText: isText(root) };
  },
} satisfies Handlers;
