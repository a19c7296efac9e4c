import { badArgument, IrlensError } from '../base/errors.js';
import type { Value } from '../base/value.js';
import { Tag } from '../wasm/layout.js';
import { float } from './float.js';

const isIterable = (value: unknown): value is Iterable<unknown> =>
  typeof value === 'object' && value !== null && Symbol.iterator in value;

/** TVM's mutable sequence. It is never equal to an Array. */
export class List<T = Value> extends Array<T> {
  static override readonly [Symbol.species] = Array;

  constructor(items: Iterable<T> = []) {
    super();
    if (!isIterable(items)) throw badArgument('the items of a List', 'iterable', items);
    for (const item of items) this.push(item);
  }
}

/** TVM's mutable mapping. It is never equal to a Map. */
export class Dict<K = Value, V = Value> extends Map<K, V> {
  constructor(entries: Iterable<readonly [K, V]> | Record<string, V> = []) {
    if (typeof entries !== 'object' || (entries as unknown) === null) {
      throw badArgument('the entries of a Dict', 'an object or a list of pairs', entries);
    }
    super();
    for (const entry of isIterable(entries) ? entries : (Object.entries(entries) as [K, V][])) {
      if (typeof entry !== 'object' || (entry as unknown) === null) {
        throw badArgument('an entry of a Dict', 'a pair', entry);
      }
      this.set(entry[0], entry[1]);
    }
  }
}

/** For a mapping, `slots` alternates keys and values. An Array is `slots` itself. */
export function containerFrom(tag: Tag, slots: Value[]): object {
  if (tag === Tag.Array) return slots;
  if (tag === Tag.List) return new List(slots);
  const map = tag === Tag.Dict ? new Dict() : new Map<Value, Value>();
  for (let i = 0; i < slots.length; i += 2) {
    // A Map would turn the float -0 into the int 0.
    map.set(Object.is(slots[i], -0) ? float(-0) : slots[i], slots[i + 1]);
  }
  return map;
}

function refuseChange(): never {
  throw new IrlensError('read-only', 'this Map belongs to an immutable value; change a copy of it');
}

// Own properties, not a subclass: test runners find Maps of two classes unequal.
const READ_ONLY_METHODS = {
  set: { value: refuseChange },
  delete: { value: refuseChange },
  clear: { value: refuseChange },
};

export function freezeContainer<T extends object>(container: T): T {
  if (container instanceof Map) Object.defineProperties(container, READ_ONLY_METHODS);
  return Object.freeze(container);
}
