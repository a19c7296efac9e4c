import type { Context, Handlers } from '../../worker/context.js';
import type { TextSource } from '../code/listing.js';
import { membersOf, pathAt, rangeOf, scriptOf } from '../code/print.js';
import type { Address } from './address.js';
import { describe, pageOf, pagesAlong, rootEntry } from './describe.js';
import { search } from './search.js';
import { follow, routeOf } from './values.js';

export const handlers = {
  describe({ files, options }: Context, { side, route }: Address) {
    const file = files.at(side);
    const facts = file && describe(file.value, route, options);
    if (!facts) return null;
    const way = follow(file.value, route.slice(0, 2)) ?? [];
    const holder = way.at(1);
    const isMember = holder && membersOf(file.value)?.get(holder.label) === holder.value;
    return { ...facts, address: { side, route }, function: isMember ? holder.label : null };
  },

  root: ({ files }: Context, side: number) => rootEntry(files[side].value),

  pagesAlong: ({ files }: Context, { side, route }: Address) =>
    pagesAlong(files[side].value, route),

  page: ({ files }: Context, { side, route }: Address, from: number) =>
    pageOf(files[side].value, route, from),

  search({ files, progress }: Context, side: number, query: string) {
    progress('Searching');
    return search(files[side].value, query);
  },

  addressAt({ files }: Context, source: TextSource, line: number, column: number): Address {
    const root = files[source.side].value;
    const { steps } = pathAt(scriptOf(root, source), line, column);
    return { side: source.side, route: routeOf(root, steps) };
  },

  rangeOf({ files }: Context, source: TextSource, { route }: Address) {
    const root = files[source.side].value;
    const way = follow(root, route);
    return way && rangeOf(scriptOf(root, source), { steps: way.map(({ step }) => step) });
  },
} satisfies Handlers;
