import type { Address } from '../../protocol/address.js';
import type { Origin, TextSource } from '../../protocol/listing.js';
import type { Context, Handlers } from '../context.js';
import { membersOf, pathAt, rangeOf, scriptOf } from '../print.js';
import { rootOf } from '../roots.js';
import { describe, pageOf, pagesAlong, rootEntry } from './describe.js';
import { search } from './search.js';
import { follow, routeOf } from './values.js';

export const handlers = {
  describe(context: Context, address: Address) {
    if (address.side >= context.files.length) return null;
    const [root, { route }] = [rootOf(context, address), address];
    const facts = describe(root, route, context.options);
    if (!facts) return null;
    const way = follow(root, route.slice(0, 2)) ?? [];
    const holder = way.at(1);
    const isMember = holder && membersOf(root)?.get(holder.label) === holder.value;
    return { ...facts, address, function: isMember ? holder.label : null };
  },

  root: (context: Context, origin: Origin) => rootEntry(rootOf(context, origin)),

  pagesAlong: (context: Context, address: Address) =>
    pagesAlong(rootOf(context, address), address.route),

  page: (context: Context, address: Address, from: number) =>
    pageOf(rootOf(context, address), address.route, from),

  search(context: Context, origin: Origin, query: string) {
    context.progress('Searching');
    return search(rootOf(context, origin), query);
  },

  addressAt(context: Context, source: TextSource, line: number, column: number): Address {
    const root = rootOf(context, source);
    const { steps } = pathAt(scriptOf(root, source), line, column);
    return { side: source.side, converted: source.converted, route: routeOf(root, steps) };
  },

  rangeOf(context: Context, source: TextSource, { route }: Address) {
    const root = rootOf(context, source);
    const way = follow(root, route);
    return way && rangeOf(scriptOf(root, source), { steps: way.map(({ step }) => step) });
  },
} satisfies Handlers;
