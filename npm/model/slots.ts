// How JavaScript objects map to IR values. Nothing here uses `instanceof` on a built-in class,
// because values may come from another realm.

import { describeArgument, IrlensError } from '../base/errors.js';
import type { Value } from '../base/value.js';
import { isMapping, Tag } from '../wasm/layout.js';
import { Dict, List } from './containers.js';
import { DataType } from './data-type.js';
import { Device } from './device.js';
import { Float } from './float.js';
import { isNode, stateOf } from './node.js';
import { Shape } from './shape.js';
import { Tensor } from './tensor.js';
import { typedArrayName } from './typed-array.js';

// Globals are slow to read inside a test runner's sandbox.
const ArrayOf = Array;
const { isArray, prototype: arrayPrototype } = Array;
const { getPrototypeOf, keys, prototype: objectPrototype } = Object;

export function unusableValue(value: unknown): IrlensError {
  return new IrlensError('bad-value', `${describeArgument(value)} has no meaning as an IR value`);
}

export function isPlainObject(value: object): value is Record<string, Value> {
  const prototype: unknown = getPrototypeOf(value);
  return prototype === objectPrototype || prototype === null || getPrototypeOf(prototype) === null;
}

/** Undefined for an object with no IR meaning. */
export function findTag(value: object): Tag | undefined {
  if (isNode(value)) return Tag.Object;
  if (isArray(value)) {
    if (getPrototypeOf(value) === arrayPrototype) return Tag.Array;
    return value instanceof List ? Tag.List : value instanceof Shape ? Tag.Shape : Tag.Array;
  }
  if (isPlainObject(value)) return Tag.Map;
  if (value instanceof Float) return Tag.Float;
  if (value instanceof Dict) return Tag.Dict;
  if (value instanceof Tensor) return Tag.Tensor;
  if (value instanceof DataType) return Tag.DataType;
  if (value instanceof Device) return Tag.Device;
  const arrayName = typedArrayName(value);
  if (arrayName !== undefined) return arrayName === 'Uint8Array' ? Tag.Bytes : Tag.Tensor;
  return objectPrototype.toString.call(value) === '[object Map]' ? Tag.Map : undefined;
}

export function tagOfObject(value: object): Tag {
  const tag = findTag(value);
  if (tag === undefined) throw unusableValue(value);
  return tag;
}

/** Whether the value is mutable, as a List or a typed array is, or holds one that is. */
export function canChange(value: object, tag: Tag): boolean {
  if (isNode(value)) return stateOf(value).isVolatile;
  return tag === Tag.List || tag === Tag.Dict || tag === Tag.Tensor || tag === Tag.Bytes;
}

/** The method by which a Map subclass gives its IR entries; StructuralMap wraps its keys. */
export const IR_ENTRIES = Symbol('irlens.entries');

/** The fields of a node, the items of a sequence, or the keys and values of a mapping in turn. */
export function rawSlotsOf(value: object, tag: Tag): readonly Value[] {
  if (isNode(value)) return stateOf(value).slots();
  if (!isMapping(tag)) return value as Value[];
  if (isPlainObject(value)) {
    const names = keys(value);
    const entries = new ArrayOf<Value>(2 * names.length);
    for (let i = 0; i < names.length; i++) {
      entries[2 * i] = names[i];
      entries[2 * i + 1] = value[names[i]];
    }
    return entries;
  }
  const slots: Value[] = [];
  const map = value as Map<Value, Value> & { [IR_ENTRIES]?: () => Iterable<[Value, Value]> };
  for (const [key, item] of map[IR_ENTRIES]?.() ?? map) slots.push(key, item);
  return slots;
}

/** A Map's keys 1 and 1n are one key in the IR. For such a Map, the slots that the core kept. */
export const collapsedEntries = new WeakMap<object, { slotCount: number; kept: number[] }>();

/** The slots as the core numbers them. */
export function slotsOf(value: object): readonly Value[] {
  const tag = tagOfObject(value);
  const slots = rawSlotsOf(value, tag);
  const collapsed = isMapping(tag) ? collapsedEntries.get(value) : undefined;
  return collapsed?.slotCount === slots.length ? collapsed.kept.map((slot) => slots[slot]) : slots;
}

/** One slot, without reading a loaded node's others. */
export function slotOf(value: object, slot: number): Value {
  return isNode(value) ? stateOf(value).slot(slot) : slotsOf(value)[slot];
}
