import { checkOptionNames } from '../../base/arguments.js';
import { IrlensError } from '../../base/errors.js';
import type { Value } from '../../base/value.js';
import { withEncoder } from '../../codec/encoder.js';
import { COMPARE_OPTIONS, type CompareOptions, encodeOptions } from '../../codec/options.js';
import { float } from '../../model/float.js';
import { isNode, stateOf } from '../../model/node.js';
import type { Bits } from '../../wasm/layout.js';
import { runtime } from '../../wasm/runtime.js';

/** As KeyTable::Verdict. */
export const enum Verdict {
  Different,
  Equal,
  Renamed,
}

function askKeyTable(
  keys: readonly Value[],
  options: CompareOptions | undefined,
  call: (keys: Bits[], flags: number, ignoreAttrs: Bits) => number,
): number {
  return withEncoder(keys, (encoder) => {
    const bits = keys.map((key) => encoder.encode(key));
    const [flags, ignoreAttrs] = encodeOptions(encoder, options);
    encoder.arena.updateKeys((origins) => encoder.encode(origins));
    return runtime().settle(call(bits, flags, ignoreAttrs));
  });
}

/** It costs only the nodes that are new, unless it `isFine`; see structural/key_table.h. */
export function hashKey(key: Value, options?: CompareOptions, isFine = false): number {
  return askKeyTable([key], options, (bits, flags, ignoreAttrs) =>
    runtime().core.hashKey(bits[0], flags, ignoreAttrs, isFine),
  );
}

export function compareKeys(a: Value, b: Value, options?: CompareOptions): Verdict {
  try {
    return askKeyTable([a, b], options, (bits, flags, ignoreAttrs) =>
      runtime().core.compareKeys(bits[0], bits[1], flags, ignoreAttrs),
    );
  } catch (error) {
    if (error instanceof IrlensError && error.code === 'schema-mismatch') return Verdict.Different;
    throw error;
  }
}

/** A collection's own copy, checked at once. */
function settledOptions(options: CompareOptions | null | undefined): CompareOptions | undefined {
  if (options === undefined || options === null) return undefined;
  checkOptionNames(options, COMPARE_OPTIONS);
  withEncoder([], (encoder) => encodeOptions(encoder, options));
  return { ...options, ignoreAttrs: options.ignoreAttrs?.slice() };
}

export const ABSENT = Symbol('absent');

/** With more keys than this under one hash, each goes under its fine hash instead. */
const CROWD = 4;
const CROWDED = Symbol('crowded');

/** What it was costly to learn of a key that cannot change. */
interface Memo<K> {
  hash?: number;
  fineHash?: number;
  match?: K;
}

/** Finds the first of the equal keys that were added to a Map or a Set. */
export class KeyIndex<K> {
  readonly #options: CompareOptions | undefined;
  readonly #buckets = new Map<number, K[] | typeof CROWDED>();
  #memos = new WeakMap<object, Memo<K>>();

  constructor(
    options: CompareOptions | null | undefined,
    /** What a key stands for: itself, unless it is a wrapper, whose value must not change. */
    private readonly unwrap: (key: K) => Value,
    /** Whether the collection holds this very key. */
    private readonly holds: (key: K) => boolean,
  ) {
    this.#options = settledOptions(options);
  }

  /** The stored key that equals `key`. If there is none and `add` is set, `key` becomes that. */
  find(key: K, add = false): K | typeof ABSENT {
    const isObject = typeof key === 'object' && key !== null;
    if (isObject && this.holds(key)) return key;
    const memo = isObject ? this.#memos.get(key) : undefined;
    if (memo?.match !== undefined) return memo.match;

    const hash = this.#placeOf(key, memo);
    const bucket = this.#bucketAt(hash);
    for (const known of bucket) {
      const verdict = compareKeys(this.unwrap(known), this.unwrap(key), this.#options);
      if (verdict === Verdict.Different) continue;
      if (verdict === Verdict.Renamed || this.unwrap(key) !== key)
        this.#note(key, { match: known });
      return known;
    }
    if (!add) return ABSENT;
    // The native collections would store the float -0 as the int 0.
    const stored = Object.is(key, -0) ? (float(-0) as K) : key;
    this.#put(hash, stored);
    if (bucket.length > CROWD && hash >= 0) this.#disperse(hash, bucket);
    return stored;
  }

  /** Takes a key that `find` gave. */
  remove(stored: K): void {
    const hash = this.#placeOf(stored);
    const rest = this.#bucketAt(hash).filter((known) => !Object.is(known, stored));
    if (rest.length > 0) this.#buckets.set(hash, rest);
    else this.#buckets.delete(hash);
    this.#memos = new WeakMap();
  }

  clear(): void {
    this.#buckets.clear();
    this.#memos = new WeakMap();
  }

  #placeOf(key: K, memo?: Memo<K>): number {
    const value = this.unwrap(key);
    const hash = memo?.hash ?? hashKey(value, this.#options);
    if (this.#buckets.get(hash) !== CROWDED) {
      if (!Object.is(value, key)) this.#note(key, { hash });
      return hash;
    }
    const fineHash = memo?.fineHash ?? this.#fineHashOf(key);
    this.#note(key, { hash, fineHash });
    return fineHash;
  }

  /** Negative, so that it shares the table with the others. */
  #fineHashOf(key: K): number {
    return -1 - hashKey(this.unwrap(key), this.#options, true);
  }

  #bucketAt(hash: number): readonly K[] {
    return (this.#buckets.get(hash) as K[] | undefined) ?? [];
  }

  #put(hash: number, key: K): void {
    const bucket = this.#buckets.get(hash) as K[] | undefined;
    if (bucket === undefined) this.#buckets.set(hash, [key]);
    else bucket.push(key);
  }

  #disperse(hash: number, bucket: readonly K[]): void {
    const fineHashes = bucket.map((key) => this.#fineHashOf(key));
    this.#buckets.set(hash, CROWDED);
    bucket.forEach((key, i) => {
      this.#put(fineHashes[i], key);
    });
  }

  #note(key: K, facts: Memo<K>): void {
    if (!isNode(key) || (stateOf(key).isVolatile && this.unwrap(key) === key)) return;
    this.#memos.set(key, { ...this.#memos.get(key), ...facts });
  }
}
