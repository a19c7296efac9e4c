// A plain object and a Map are one thing in the IR, and `load` always gives a Map.
import { badArgument } from '../base/errors.js';
import { isMapping } from '../wasm/layout.js';
import type { Node } from './node.js';
import { findTag, isPlainObject } from './slots.js';

/** A field with string keys: whichever of the two it was given, but always a Map after `load`. */
export type Mapping<T> = Readonly<Record<string, T>> | ReadonlyMap<string, T>;

function checkMapping(value: unknown): asserts value is object {
  const tag = typeof value === 'object' && value !== null ? findTag(value) : undefined;
  if (tag === undefined || !isMapping(tag)) {
    throw badArgument('the value', 'a plain object or a Map', value);
  }
}

/** Reads a plain object or a Map as a Map. */
export function asMap<T>(mapping: Mapping<T>): ReadonlyMap<string, T> {
  checkMapping(mapping);
  return (isPlainObject(mapping) ? new Map(Object.entries(mapping)) : mapping) as Map<string, T>;
}

/** Reads a plain object, or a Map with string keys, as a plain object. */
export function asRecord<Fields extends object>(
  mapping: Fields,
): [Exclude<Fields, ReadonlyMap<unknown, unknown>>] extends [never]
  ? Fields extends ReadonlyMap<unknown, infer T>
    ? Readonly<Record<string, T>>
    : never
  : Readonly<Exclude<Fields, ReadonlyMap<unknown, unknown>>>;
export function asRecord(mapping: object): object {
  checkMapping(mapping);
  if (isPlainObject(mapping)) return mapping;
  const entries = [...(mapping as Map<unknown, unknown>)];
  for (const [key] of entries) {
    if (typeof key !== 'string') throw badArgument('a key of a record', 'a string', key);
  }
  return Object.fromEntries(entries) as object;
}

/** What a field that is given a `T` may read as: any record in it may have become a Map. */
export type AsRead<T> = 0 extends 1 & T
  ? T
  : T extends Node
    ? T
    : T extends readonly (infer Item)[]
      ? number extends T['length']
        ? readonly AsRead<Item>[]
        : { readonly [I in keyof T]: AsRead<T[I]> }
      : T extends Record<string, unknown>
        ? { readonly [K in keyof T]: AsRead<T[K]> } | ReadonlyMap<string, AsRead<T[keyof T]>>
        : T;
