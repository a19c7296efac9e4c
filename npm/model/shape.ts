import { badArgument } from '../base/errors.js';

/** An integer as irlens hands it out: a number when that is exact, else a bigint. */
export function narrowInteger(value: bigint): number | bigint {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : value;
}

/** Checks a list of 64-bit integers. */
export function integerList(what: string, list: unknown): (number | bigint)[] {
  if (typeof list !== 'object' || list === null || !(Symbol.iterator in list)) {
    throw badArgument(what, 'a list of integers', list);
  }
  return Array.from(list as Iterable<unknown>, (item, index) => {
    if (typeof item === 'number' && Number.isSafeInteger(item)) return item + 0;
    if (typeof item === 'bigint' && item === BigInt.asIntN(64, item)) return narrowInteger(item);
    throw badArgument(`item ${index} of ${what}`, 'a 64-bit integer', item);
  });
}

/** TVM's `ffi.Shape`: a read-only list of integers, never equal to an Array of them. */
export class Shape extends Array<number | bigint> {
  static override readonly [Symbol.species] = Array;

  constructor(dimensions: Iterable<number | bigint> = []) {
    super();
    for (const size of integerList('a shape', dimensions)) this.push(size);
    Object.freeze(this);
  }
}
