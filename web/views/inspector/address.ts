import type { Side } from '../code/listing.js';
import type { Route } from './values.js';

/** A value in one of the open files. */
export interface Address {
  readonly side: Side;
  readonly route: Route;
}

/** As the URL spells it: `a.0.2` in the first file, `b.0.2` in the second. */
export function formatAddress({ side, route }: Address): string {
  return [side === 0 ? 'a' : 'b', ...route].join('.');
}

export function parseAddress(text: string | undefined): Address | undefined {
  const [file, ...positions] = text?.split('.') ?? [];
  if (!['a', 'b'].includes(file) || !positions.every((part) => /^\d+$/.test(part))) return;
  return { side: file === 'a' ? 0 : 1, route: positions.map(Number) };
}
