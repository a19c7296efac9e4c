import type { Value } from '../base/value.js';
import { freezeContainer } from '../model/containers.js';
import { isNode, stateOf } from '../model/node.js';
import { canChange, findTag, isPlainObject, rawSlotsOf } from '../model/slots.js';
import { hasChildren, isMapping, Tag } from '../wasm/layout.js';
import { containerOrigins } from './segment.js';

const { freeze, isFrozen } = Object;

/** Earlier copies that need no copying again, and whether anything in them can change. */
const snapshots = new WeakMap<object, boolean>();

const isScalarOrNode = (value: Value): boolean =>
  typeof value !== 'object' || value === null || isNode(value);

/** Plain objects stay plain, with their prototype. */
export function emptyLike(container: object, tag: Tag): object {
  if (tag === Tag.Array) return [];
  if (!isPlainObject(container)) return new Map();
  return Object.getPrototypeOf(container) === null ? (Object.create(null) as object) : {};
}

/** Sets what `slot` holds in a container whose slots are, or will be, `slots`. */
export function writeSlot(
  container: object,
  slots: readonly Value[],
  slot: number,
  value: Value,
): void {
  if (Array.isArray(container)) {
    container[slot] = value;
  } else if (!isPlainObject(container)) {
    (container as Map<Value, Value>).set(slots[slot - 1], value);
  } else if (slots[slot - 1] === '__proto__') {
    Object.defineProperty(container, '__proto__', {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  } else {
    container[slots[slot - 1] as string] = value;
  }
}

/**
 * Gives a new node frozen copies of the arrays and maps in its fields. It is encoded once, so it
 * must not see what its maker does to them later.
 */
export class Snapshot {
  /** The fields hold something mutable that is shared and not copied, such as a List. */
  isVolatile = false;
  #copies: Map<object, object> | undefined;

  take(value: Value): Value {
    if (Array.isArray(value) && findTag(value) === Tag.Array && value.every(isScalarOrNode)) {
      for (const item of value as Value[]) this.#copyOf(item);
      return isFrozen(value) ? value : freeze([...(value as Value[])]);
    }
    const copy = this.#copyOf(value);
    if (this.#copies !== undefined) this.#fillCopies(this.#copies);
    this.#copies = undefined;
    return copy;
  }

  /** A copy starts empty, so that sharing and cycles carry over without recursion. */
  #copyOf(value: Value): Value {
    if (typeof value !== 'object' || value === null) return value;
    if (isNode(value)) {
      this.isVolatile ||= stateOf(value).isVolatile;
      return value;
    }
    const tag = findTag(value);
    if (tag === undefined || containerOrigins.has(value)) return value;
    const earlier = canChange(value, tag) || snapshots.get(value);
    this.isVolatile ||= earlier === true;
    if (earlier !== undefined || !hasChildren(tag)) return value;
    const copies = (this.#copies ??= new Map<object, object>());
    if (!copies.has(value)) copies.set(value, emptyLike(value, tag));
    return copies.get(value);
  }

  #fillCopies(copies: Map<object, object>): void {
    // Iterating a Map also reaches the entries that are added on the way.
    for (const [original, copy] of copies) {
      const tag = Array.isArray(original) ? Tag.Array : Tag.Map;
      const slots = rawSlotsOf(original, tag);
      for (let slot = 0; slot < slots.length; slot++) {
        const item = slots[slot];
        if (!isMapping(tag) || slot % 2 === 1) {
          writeSlot(copy, slots, slot, this.#copyOf(item));
        } else if (isScalarOrNode(item)) {
          this.#copyOf(item);
        } else {
          // Such a key counts by identity, which only holds within one call.
          this.isVolatile = true;
        }
      }
    }
    for (const copy of copies.values()) snapshots.set(freezeContainer(copy), this.isVolatile);
  }
}
