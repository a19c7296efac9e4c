import { allocating, claimHeap } from '../base/memory.js';
import type { Value } from '../base/value.js';
import { containerFrom, freezeContainer } from '../model/containers.js';
import { newSerial, NodeState, wrapState } from '../model/node.js';
import { nodeType, type Releases, releasesOf } from '../model/schema.js';
import type { Arena, Lease } from '../wasm/arena.js';
import {
  type Bits,
  hasChildren,
  isAddress,
  isMapping,
  isSmallInt,
  NONE,
  Tag,
  tagOfHeader,
  TRUE,
  typeOfHeader,
} from '../wasm/layout.js';
import { claimContainer } from './container-limits.js';
import { readBlob } from './scalars.js';

/** A node with its state and its entry in a segment, or any other small value. */
const BYTES_PER_VALUE = 200;
const PAGE_BITS = 18;

/** Where each loaded container is stored, so that passing one back costs nothing. */
export const containerOrigins = new WeakMap<object, { segment: Segment; address: Bits }>();

/** The nodes of one load. It owns their words; the arena has a copy only while they are in use. */
export class Segment {
  readonly #words: Int32Array;
  readonly #bytes: Uint8Array;
  /** The arena word at which it was loaded. Its addresses are as they were there. */
  readonly #origin: number;
  readonly #serial = newSerial();
  #start: number;
  #lease: Lease;
  /** So that reading a node twice gives the same object. In pages, since one Map has a limit. */
  readonly #objects: (Map<Bits, Value> | undefined)[] = [];

  /** Takes the words from `start` to `end`, by default that of the arena. */
  constructor(
    arena: Arena,
    start: number,
    readonly releases: Releases,
    end = arena.size,
  ) {
    this.#words = allocating(() => arena.runtime.words.slice(start, end));
    this.#bytes = new Uint8Array(this.#words.buffer);
    this.#origin = this.#start = start;
    this.#lease = arena.keep();
    arena.noteOrigin(start, this.#serial);
  }

  get isResident(): boolean {
    return this.#lease.live;
  }

  /** Where one of its nodes is in the arena now. */
  locate(arena: Arena, address: Bits): Bits {
    if (!this.#lease.live) {
      this.#start = arena.allocate(this.#words.length);
      arena.runtime.words.set(this.#words, this.#start);
      arena.runtime.core.relocate(this.#start, this.#origin);
      this.#lease = arena.keep();
      arena.noteOrigin(this.#start, this.#serial);
    }
    return address + 4 * (this.#start - this.#origin);
  }

  fieldOf(address: Bits, index: number): Value {
    return this.valueOf(this.#words[this.#wordOf(address) + 1 + index]);
  }

  valueOf(bits: Bits): Value {
    if (!isAddress(bits))
      return isSmallInt(bits) ? bits >> 2 : bits === NONE ? null : bits === TRUE;
    const known = this.#pageOf(bits).get(bits);
    if (known !== undefined) return known;
    const at = this.#wordOf(bits);
    const tag = tagOfHeader(this.#words[at]);
    claimHeap(BYTES_PER_VALUE);
    let value: Value;
    if (tag === Tag.Object) {
      const type = nodeType(typeOfHeader(this.#words[at]));
      value = wrapState(NodeState.loaded(type, this, bits));
    } else if (hasChildren(tag)) {
      return this.#buildContainers(bits);
    } else {
      value = readBlob(tag, this.#bytes, 4 * at + 8, 4 * at + 8 + this.#words[at + 1]);
      // Short strings and numbers have no identity, and are cheap to read again.
      if (typeof value !== 'object' && this.#words[at + 1] < 64) return value;
    }
    this.#pageOf(bits).set(bits, value);
    return value;
  }

  #pageOf(address: Bits): Map<Bits, Value> {
    return (this.#objects[this.#wordOf(address) >> PAGE_BITS] ??= new Map<Bits, Value>());
  }

  #wordOf(address: Bits): number {
    return (address >> 2) - this.#origin;
  }

  /** Arrays and Maps cannot be lazy, so those inside this one are built too, innermost first. */
  #buildContainers(root: Bits): Value {
    const pending = [root];
    while (pending.length > 0) {
      const address = pending[pending.length - 1];
      if (this.#pageOf(address).has(address)) {
        pending.pop();
        continue;
      }
      const at = this.#wordOf(address);
      const slots = this.#words.subarray(at + 2, at + 2 + this.#words[at + 1]);
      const tag = tagOfHeader(this.#words[at]);
      claimContainer(slots.length, isMapping(tag));
      const waiting = pending.length;
      for (const slot of slots) if (this.#isUnbuiltContainer(slot)) pending.push(slot);
      if (pending.length > waiting) continue;
      const items: Value[] = [];
      for (const slot of slots) items.push(this.valueOf(slot));
      claimHeap(BYTES_PER_VALUE);
      const container = freezeContainer(containerFrom(tag, items));
      containerOrigins.set(container, { segment: this, address });
      this.#pageOf(address).set(address, container);
    }
    return this.#pageOf(root).get(root);
  }

  #isUnbuiltContainer(bits: Bits): boolean {
    if (!isAddress(bits)) return false;
    const tag = tagOfHeader(this.#words[this.#wordOf(bits)]);
    return tag !== Tag.Object && hasChildren(tag) && !this.#pageOf(bits).has(bits);
  }
}

/** What the core says of a load; see bindings/formats.cc. */
export interface CoreRoot {
  root: number;
  schemas: number[];
}

/** The value that the core has just read into the arena, between the words `start` and `end`. */
export function takeRoot(arena: Arena, start: number, found: CoreRoot, end?: number): Value {
  return new Segment(arena, start, releasesOf(found.schemas), end).valueOf(found.root | 0);
}
