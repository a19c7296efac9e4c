import type { Origin } from './listing.js';

/** A child's position at each level below the root. */
export type Route = readonly number[];

export const PAGE_SIZE = 100;

/** A value in one of the open files. */
export interface Address extends Origin {
  readonly route: Route;
}

/** As the URL spells it: `a.0.2` in the first file, `b.0.2` in the second, `A.0.2` if converted. */
export function formatAddress({ side, converted, route }: Address): string {
  return [(converted ? 'AB' : 'ab')[side], ...route].join('.');
}

export function parseAddress(text: string | undefined): Address | undefined {
  const [file, ...positions] = text?.split('.') ?? [];
  if (!['a', 'b', 'A', 'B'].includes(file) || !positions.every((part) => /^\d+$/.test(part)))
    return;
  return {
    side: 'aA'.includes(file) ? 0 : 1,
    converted: 'AB'.includes(file),
    route: positions.map(Number),
  };
}
