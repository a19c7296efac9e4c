import type { Value } from '../../base/value.js';
import type { CompareOptions } from '../../codec/options.js';
import { Float } from '../../model/float.js';
import { Node, NodeState, stateOf } from '../../model/node.js';
import { nodeType, specialClasses } from '../../model/schema.js';
import { IR_ENTRIES } from '../../model/slots.js';
import { runtime } from '../../wasm/runtime.js';
import { hashByTodaysRules } from './compare.js';
import { ABSENT, compareKeys, hashKey, KeyIndex, Verdict } from './key-index.js';

/** TVM's hash reads the whole key, so it waits until something asks for it. */
class KeyState extends NodeState {
  #hash: bigint | undefined;

  constructor(key: Value) {
    const rt = runtime();
    super(nodeType(rt.settle(rt.core.structuralKeyType())), undefined, [key]);
    // It holds the caller's own value, not a copy.
    this.isVolatile = true;
    // This refuses at once what cannot be a key.
    hashKey(key);
  }

  override slot(index: number): Value {
    const [key] = this.ownSlots;
    return index === 0 ? key : (this.#hash ??= BigInt.asIntN(64, hashByTodaysRules(key)));
  }

  override slots(): readonly Value[] {
    return [this.slot(0), this.slot(1)];
  }
}

const unwrapped = (key: unknown): Value => (key instanceof StructuralKey ? key.key : key) as Value;

/** Makes a value count by its structure as a key of an IR Map. The value must not change later. */
export class StructuralKey<T = Value> extends Node {
  constructor(key: T) {
    super(key instanceof NodeState ? key : new KeyState(unwrapped(key)));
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
    return compareKeys(unwrapped(this), unwrapped(other)) !== Verdict.Different;
  }

  static {
    specialClasses.set('ffi.StructuralKey', this);
  }
}

/** A Map whose keys count by structure. It keeps the first of equal keys, and the last value. */
export class StructuralMap<K = Value, V = unknown> extends Map<K, V> {
  readonly #keys: KeyIndex<K>;

  constructor(entries?: Iterable<readonly [K, V]> | null, options?: CompareOptions) {
    super();
    this.#keys = new KeyIndex<K>(options, unwrapped, (key) => super.has(key));
    for (const [key, value] of entries ?? []) this.set(key, value);
  }

  override get(key: K): V | undefined {
    const found = this.#keys.find(key);
    return found === ABSENT ? undefined : super.get(found);
  }

  override has(key: K): boolean {
    return this.#keys.find(key) !== ABSENT;
  }

  override set(key: K, value: V): this {
    return super.set(this.#keys.find(key, true) as K, value);
  }

  override delete(key: K): boolean {
    const found = this.#keys.find(key);
    if (found === ABSENT) return false;
    this.#keys.remove(found);
    return super.delete(found);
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
  readonly #members: KeyIndex<T>;

  constructor(members?: Iterable<T> | null, options?: CompareOptions) {
    super();
    this.#members = new KeyIndex<T>(options, unwrapped, (member) => super.has(member));
    for (const member of members ?? []) this.add(member);
  }

  override has(member: T): boolean {
    return this.#members.find(member) !== ABSENT;
  }

  override add(member: T): this {
    return super.add(this.#members.find(member, true) as T);
  }

  /** The member that equals `value`, which is added if there is none. */
  intern<Member extends T>(value: Member): Member {
    const member = this.#members.find(value, true) as Member;
    super.add(member);
    return member;
  }

  override delete(member: T): boolean {
    const found = this.#members.find(member);
    if (found === ABSENT) return false;
    this.#members.remove(found);
    return super.delete(found);
  }

  override clear(): void {
    this.#members.clear();
    super.clear();
  }
}
