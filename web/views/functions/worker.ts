import type { Context, Handlers } from '../../worker/context.js';
import type { TextSource } from '../code/listing.js';
import { listingOf, membersOf, scriptOf } from '../code/print.js';
import { typeOf } from '../inspector/values.js';

export const handlers = {
  /** A file with no functions is one nameless text. */
  list({ files }: Context, side: number): { name: string | null; type: string }[] {
    const root = files[side].value;
    const members = [...(membersOf(root) ?? [])];
    if (members.length === 0) return [{ name: null, type: typeOf(root) }];
    return members.map(([name, value]) => ({ name, type: typeOf(value) }));
  },

  text({ files, progress }: Context, source: TextSource) {
    progress('Printing');
    return { source, listing: listingOf(scriptOf(files[source.side].value, source)) };
  },
} satisfies Handlers;
