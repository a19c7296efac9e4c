import { IrlensError } from '../base/errors.js';
import { type Bits, isAddress, NONE, Tag, tagOfHeader, withOneMoreReference } from './layout.js';
import { type Runtime, runtime, Storage } from './runtime.js';

/** A stretch of the arena that is given up as a whole. Addresses in it hold while it is live. */
export class Lease {
  live = true;
  /** How many calls in progress use it. */
  users = 0;
  /** Words before this stay cached when a call ends; later ones are freed. */
  keptEnd: number;
  /** Some of the strings that are kept in it, for new nodes to share. */
  readonly strings = new Map<string, Bits>();

  constructor(readonly start: number) {
    this.keptEnd = start;
  }
}

const WORDS_PER_MIB = 2 ** 18;
const MOST_WORDS_KEPT = 1024 * WORDS_PER_MIB;
const CALLS_WORTH_KEEPING = 4;

/** Whether a call failed for lack of memory, so that emptying the cache may help. */
function isShortage(error: unknown): boolean {
  if (!(error instanceof IrlensError)) return false;
  return (
    error.code === 'out-of-memory' ||
    (error.code === 'limit' && error.message.includes('values in use'))
  );
}

/**
 * The core's graph, used as a bounded cache. JavaScript objects own all data, so the garbage
 * collector frees it even inside a synchronous loop, where finalizers never run. Whatever is
 * evicted from here is copied in again on its next use.
 */
export class Arena {
  /** Only the last can be evicted; those before it belong to suspended traversals. */
  readonly #leases = [new Lease(0)];
  lease = this.#leases[0];
  /** The most words that one call has kept, under this lease and the one it replaced. */
  #largest = 0;
  #largestBefore = 0;
  /** Counts calls of `pin`. A change tells `run` that a user's callback may have run. */
  #pins = 0;
  /** What the core's key tables have yet to hear: the least size since, and the new origins. */
  #intact = 0;
  #origins: number[] = [];

  constructor(readonly runtime: Runtime) {}

  get size(): number {
    return this.runtime.storage[Storage.Size];
  }

  /** Evicts, if no call is open and the cache has outgrown both `mebibytes` and recent calls. */
  trim(mebibytes: number): void {
    const used = this.size - this.lease.start;
    if (used <= mebibytes * WORDS_PER_MIB || this.lease.users > 0) return;
    const recent = CALLS_WORTH_KEEPING * Math.max(this.#largest, this.#largestBefore);
    if (used <= Math.min(recent, MOST_WORDS_KEPT)) return;
    this.#largestBefore = this.#largest;
    this.#largest = 0;
    this.#evict();
  }

  /**
   * Runs one call of the library. What it adds is freed afterwards, unless it is kept. If memory
   * runs short the cache is given up, and a call that has run no callback gets a second try.
   */
  run<T>(work: () => T): T {
    const pins = this.#pins;
    const heldMuch = this.runtime.words.length > WORDS_PER_MIB;
    try {
      return this.#attempt(work);
    } catch (error) {
      if (!heldMuch || !isShortage(error) || this.#pins !== pins) throw error;
      return this.#attempt(work);
    }
  }

  #attempt<T>(work: () => T): T {
    try {
      return this.#withLease(work);
    } catch (error) {
      if (isShortage(error)) {
        if (this.lease.users === 0) this.#evict();
        this.runtime.core.shrink();
        this.runtime.settle(undefined);
      }
      throw error;
    }
  }

  #evict(): void {
    this.#dropLease();
    this.#openLease();
    this.runtime.core.updateKeys(this.size, NONE);
  }

  #withLease<T>(work: () => T): T {
    const { lease, size } = this;
    lease.users++;
    try {
      return work();
    } finally {
      lease.users--;
      while (this.lease !== lease) this.#dropLease();
      this.#truncate(Math.max(size, lease.keptEnd));
      this.#largest = Math.max(this.#largest, lease.keptEnd - size);
    }
  }

  /** Keeps all that has been added, for as long as the returned lease is live. */
  keep(): Lease {
    this.lease.keptEnd = this.size;
    return this.lease;
  }

  /** Protects all that has been added until the open call ends, while nested calls still evict. */
  pin(): void {
    this.#pins++;
    this.#openLease();
  }

  #openLease(): void {
    this.lease = new Lease(this.size);
    this.#leases.push(this.lease);
  }

  /** Adds to what a suspended traversal uses, and pins it. */
  extend<T>(add: () => T): T {
    const { lease } = this;
    lease.users++;
    try {
      return add();
    } finally {
      lease.users--;
      this.pin();
    }
  }

  /** Fills in a slot that closes a cycle. */
  setSlot(parent: Bits, slot: number, child: Bits): void {
    const isObject = tagOfHeader(this.runtime.words[parent >> 2]) === Tag.Object;
    this.#link((parent >> 2) + (isObject ? 1 : 2) + slot, [child], 0, 1);
  }

  #dropLease(): void {
    this.lease.live = false;
    this.#truncate(this.lease.start);
    this.#leases.pop();
    this.lease = this.#leases[this.#leases.length - 1];
  }

  #truncate(size: number): void {
    this.runtime.storage[Storage.Size] = size;
    if (size < this.#intact) this.#intact = size;
    const origins = this.#origins;
    while (origins.length > 0 && origins[origins.length - 2] >= size) origins.length -= 2;
  }

  /** Says which variable or load the nodes from `word` on are a copy of, since addresses change. */
  noteOrigin(word: number, serial: number): void {
    this.#origins.push(word, serial);
  }

  /** Call it just before asking the core's key tables, which remember nodes by address. */
  updateKeys(encode: (origins: number[]) => Bits): void {
    const origins = this.#origins.length > 0 ? encode(this.#origins) : NONE;
    this.runtime.core.updateKeys(this.#intact, origins);
    this.runtime.settle(undefined);
    this.#intact = this.size;
    if (origins !== NONE) this.#origins = [];
  }

  /** The index of the first of `count` new words. */
  allocate(count: number): number {
    const at = this.size;
    if (at + count > this.runtime.words.length) {
      this.runtime.core.reserve(Math.min(count, 2 ** 31));
      this.runtime.settle(undefined);
    }
    this.runtime.storage[Storage.Size] = at + count;
    return at;
  }

  addObject(header: number, slots: readonly Bits[], from: number, to: number): Bits {
    const at = this.allocate(Math.max(2, 1 + to - from));
    this.runtime.words[at] = header;
    this.#link(at + 1, slots, from, to);
    return at << 2;
  }

  addContainer(tag: Tag, slots: readonly Bits[], from: number, to: number): Bits {
    const at = this.allocate(2 + to - from);
    this.runtime.words[at] = tag;
    this.runtime.words[at + 1] = to - from;
    this.#link(at + 2, slots, from, to);
    return at << 2;
  }

  /** Returns the blob's address. The caller writes the bytes, from that address plus 8. */
  addBlob(tag: Tag, byteCount: number): Bits {
    const count = 2 + Math.ceil(byteCount / 4);
    const at = this.allocate(count);
    const { words } = this.runtime;
    words[at + count - 1] = 0;
    words[at] = tag;
    words[at + 1] = byteCount;
    return at << 2;
  }

  addBytes(tag: Tag, bytes: Uint8Array): Bits {
    const blob = this.addBlob(tag, bytes.length);
    this.runtime.bytes.set(bytes, blob + 8);
    return blob;
  }

  #link(at: number, slots: readonly Bits[], from: number, to: number): void {
    const { words } = this.runtime;
    for (let i = from; i < to; i++) {
      const child = slots[i];
      words[at++] = child;
      if (isAddress(child)) words[child >> 2] = withOneMoreReference(words[child >> 2]);
    }
  }
}

let current: Arena | undefined;

export function arena(): Arena {
  return (current ??= new Arena(runtime()));
}
