import { IrlensError } from '../../base/errors.js';
import type { Value } from '../../base/value.js';
import { Float, float } from '../../model/float.js';
import { Node, NodeState, stateOf } from '../../model/node.js';
import { nodeType, specialClasses } from '../../model/schema.js';
import { IR_ENTRIES } from '../../model/slots.js';
import { runtime } from '../../wasm/runtime.js';
import { leadingFreeVariables } from '../traversal/free-variables.js';
import { fingerprint, hashByTodaysRules, structuralEqual } from './compare.js';

function keyState(key: Value): NodeState {
  const hash = BigInt.asIntN(64, hashByTodaysRules(key));
  const rt = runtime();
  const state = new NodeState(nodeType(rt.settle(rt.core.structuralKeyType())), undefined, [
    key,
    hash,
  ]);
  // It holds the caller's own value, not a copy.
  state.isVolatile = true;
  return state;
}

const unwrapped = (key: Value): Value => (key instanceof StructuralKey ? (key.key as Value) : key);

function sameKey(a: Value, b: Value): boolean {
  try {
    return structuralEqual(unwrapped(a), unwrapped(b));
  } catch (error) {
    if (error instanceof IrlensError && error.code === 'schema-mismatch') return false;
    throw error;
  }
}

/** Makes a value count by its structure as a key of an IR Map. The value must not change later. */
export class StructuralKey<T = Value> extends Node {
  constructor(key: T) {
    super(key instanceof NodeState ? key : keyState(unwrapped(key as Value)));
  }

  get key(): T {
    return stateOf(this).slot(0) as T;
  }

  /** The `structuralHash` of the key, by the newest release's rules. */
  get hash(): bigint {
    return BigInt.asUintN(64, BigInt(stateOf(this).slot(1) as number | bigint));
  }

  /** `other` may be a StructuralKey or a bare value. */
  equals(other: Value): boolean {
    return sameKey(this, other);
  }

  static {
    specialClasses.set('ffi.StructuralKey', this);
  }
}

/** A bucket with this many keys takes no more. */
const CROWD = 4;

/** Finds the first of the equal keys that were added. Fingerprints collide far less than hashes. */
class Representatives<K> {
  readonly #buckets = new Map<string, K[]>();
  /** Fingerprints that many keys share, as they do when free variables have one name. */
  readonly #crowded = new Set<string>();

  /** The stored key equal to `key`, which is added if `add` is set and there is none. */
  find(key: K, add = false): { key: K; remove(): void } | undefined {
    const value = unwrapped(key as Value);
    const digest = fingerprint(value);
    if (this.#buckets.get(digest)?.length === CROWD) this.#crowded.add(digest);
    if (!this.#crowded.has(digest)) return this.#findIn(digest, key, add);
    return (
      this.#findIn(digest, key, false) ??
      this.#findIn(`${digest} ${leadingFreeVariables(value).join()}`, key, add)
    );
  }

  #findIn(digest: string, key: K, add: boolean): { key: K; remove(): void } | undefined {
    const bucket = this.#buckets.get(digest) ?? [];
    let index = bucket.findIndex((known) => sameKey(known as Value, key as Value));
    if (index < 0) {
      if (!add) return undefined;
      // The native collections would store the float -0 as the int 0.
      index = bucket.push(Object.is(key, -0) ? (float(-0) as K) : key) - 1;
      this.#buckets.set(digest, bucket);
    }
    return {
      key: bucket[index],
      remove: () => {
        bucket.splice(index, 1);
        if (bucket.length === 0) this.#buckets.delete(digest);
      },
    };
  }

  clear(): void {
    this.#buckets.clear();
    this.#crowded.clear();
  }
}

/** A Map whose keys count by structure. It keeps the first of equal keys, and the last value. */
export class StructuralMap<K = Value, V = unknown> extends Map<K, V> {
  readonly #keys = new Representatives<K>();

  constructor(entries?: Iterable<readonly [K, V]> | null) {
    super();
    for (const [key, value] of entries ?? []) this.set(key, value);
  }

  override get(key: K): V | undefined {
    const found = this.#keys.find(key);
    return found && super.get(found.key);
  }

  override has(key: K): boolean {
    return this.#keys.find(key) !== undefined;
  }

  override set(key: K, value: V): this {
    return super.set(this.#keys.find(key, true)?.key as K, value);
  }

  override delete(key: K): boolean {
    const found = this.#keys.find(key);
    found?.remove();
    return found !== undefined && super.delete(found.key);
  }

  override clear(): void {
    this.#keys.clear();
    super.clear();
  }

  /** @internal */
  *[IR_ENTRIES](): Iterable<[Value, V]> {
    for (const [key, value] of this as Map<Value, V>) {
      const isScalar = typeof key !== 'object' || key === null || key instanceof Float;
      yield [isScalar || key instanceof StructuralKey ? key : new StructuralKey(key), value];
    }
  }
}

/** A Set whose members count by structure. It keeps the first of equal ones. */
export class StructuralSet<T = Value> extends Set<T> {
  readonly #members = new Representatives<T>();

  constructor(members?: Iterable<T> | null) {
    super();
    for (const member of members ?? []) this.add(member);
  }

  override has(member: T): boolean {
    return this.#members.find(member) !== undefined;
  }

  override add(member: T): this {
    return super.add(this.#members.find(member, true)?.key as T);
  }

  override delete(member: T): boolean {
    const found = this.#members.find(member);
    found?.remove();
    return found !== undefined && super.delete(found.key);
  }

  override clear(): void {
    this.#members.clear();
    super.clear();
  }
}
