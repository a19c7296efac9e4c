import type { Lease } from '../wasm/arena.js';
import type { Bits } from '../wasm/layout.js';
import type { Segment } from '../codec/segment.js';
import { badArgument } from '../base/errors.js';
import type { Releases, Schema } from './schema.js';
import { changedSlots, rebuildNode, stateFromFields, store } from '../codec/construct.js';
import { Float } from './float.js';
import { type FieldRole, type NodeKind, type NodeType, typeOfClass } from './node-type.js';
import { summarize } from './summary.js';
import type { Value } from './value.js';

/** What the library knows of a node. It is kept off the node, out of sight of test runners. */
export class NodeState {
  /** In its segment, or else in the arena while `lease` is live. */
  address: Bits = 0;
  lease: Lease | undefined = undefined;
  releases: Releases = null;
  /** Something under it can change, so it is encoded afresh for each call. */
  isVolatile = false;

  constructor(
    readonly type: NodeType,
    readonly segment: Segment | undefined,
    readonly ownSlots: readonly Value[],
  ) {}

  static loaded(type: NodeType, segment: Segment, address: Bits): NodeState {
    const state = new NodeState(type, segment, NO_SLOTS);
    state.address = address;
    state.releases = segment.releases;
    return state;
  }

  slot(index: number): Value {
    return this.segment === undefined
      ? this.ownSlots[index]
      : this.segment.fieldOf(this.address, index);
  }

  slots(): readonly Value[] {
    return this.segment === undefined
      ? this.ownSlots
      : this.type.fields.map((_, i) => this.slot(i));
  }
}

const NO_SLOTS: readonly Value[] = [];
const IDENTITY = Symbol('irlens.identity');
const INSPECT = Symbol.for('nodejs.util.inspect.custom');
let nodeCount = 0;

export let stateOf: (node: Node) => NodeState;
export let isNode: (value: unknown) => value is Node;

/** New values for some of the fields of `N`. */
export type FieldChanges<N> = {
  readonly [Name in keyof N as Name extends keyof Node ? never : Name]?: N[Name];
};

/** An immutable IR node. Its fields are read-only properties under their IR names. */
export class Node {
  readonly #state: NodeState;
  /**
   * Makes deep-equality checks, which cannot see the fields, tell any two nodes apart.
   * @internal
   */
  readonly [IDENTITY] = nodeCount++;

  /** @internal */
  constructor(source: unknown) {
    const isStored = source instanceof NodeState;
    this.#state = isStored ? source : stateFromFields(typeOfClass(new.target), source);
    if (!isStored) store(this);
  }

  /** A copy with some fields changed. A copy of a variable is a new variable. */
  with(changes: FieldChanges<this>): this {
    return rebuildNode(this.#state, changedSlots(this.#state, changes)) as this;
  }

  /** Such as `ir.Call`. */
  get typeKey(): string {
    return this.#state.type.key;
  }

  /** The TVM build that its type belongs to. */
  get schema(): Schema | undefined {
    return this.#state.type.schema;
  }

  toString(): string {
    return summarize(this);
  }

  toJSON(): string {
    return summarize(this);
  }

  /** @internal */
  [INSPECT](): string {
    return summarize(this);
  }

  static {
    stateOf = (node) => node.#state;
    isNode = (value): value is Node =>
      typeof value === 'object' && value !== null && #state in value;
  }
}

export function wrapState(state: NodeState): Node {
  return new state.type.nodeClass(state);
}

/** A field as users read it: one that can only hold a float needs no marker. */
export function fieldValue(state: NodeState, index: number): Value {
  const value = state.slot(index);
  return value instanceof Float && state.type.fields[index].type === 'float' ? value.value : value;
}

/** The name of a variable or other named node; undefined for any other value. */
export function nameOf(value: unknown): string | undefined {
  if (!isNode(value)) return undefined;
  const state = stateOf(value);
  const name = state.type.nameField === undefined ? undefined : state.slot(state.type.nameField);
  return typeof name === 'string' ? name : undefined;
}

function checkedState(node: unknown): NodeState {
  if (!isNode(node)) throw badArgument('the value', 'a node', node);
  return stateOf(node);
}

/** Every field of a node in order, the ignored ones too. */
export function fieldsOf(node: Node): { name: string; role: FieldRole; value: Value }[] {
  const state = checkedState(node);
  return state.type.fields.map(({ name, role }, i) => ({
    name,
    role,
    value: fieldValue(state, i),
  }));
}

/** How a node compares; `unsupported` for a TVM type that cannot be compared. */
export function kindOf(node: Node): NodeKind | 'unsupported' {
  return checkedState(node).type.kind;
}
