import { badArgument, IrlensError } from '../base/errors.js';
import { type Loaded, type Value, wording } from '../base/value.js';
import { type Arena, arena, type Lease } from '../wasm/arena.js';
import type { Bits } from '../wasm/layout.js';
import { Float } from './float.js';
import type { NodeType, Releases, Schema } from './schema.js';

/** How the nodes of a type compare: a `tree` by its fields, a `var` up to renaming, and so on. */
export type NodeKind = 'tree' | 'var' | 'dag' | 'const-tree' | 'singleton';
/** How a field compares: as a value (`use`), not at all, or as the definition of its variables. */
export type FieldRole = 'use' | 'ignore' | 'def' | 'def-non-recursive';

/** Constructs nodes from all their fields, and selects them in a walk. */
export interface NodeClass<Fields = Record<string, Loaded>> {
  new (fields: Fields): Node & Readonly<Fields>;
  readonly typeKey: string;
}

/** The file that a loaded node reads its fields from; see codec/segment.ts. */
export interface NodeStore {
  readonly releases: Releases;
  readonly isResident: boolean;
  fieldOf(address: Bits, index: number): Value;
  locate(arena: Arena, address: Bits): Bits;
}

/** Making a node takes the encoder, which imports this file; codec/construct.ts supplies these. */
export const building = {} as {
  slotsFromFields: (type: NodeType, fields: unknown) => Value[];
  storeSimply: (type: NodeType, slots: Value[], serial: number) => Bits;
  stateFromSlots: (type: NodeType, slots: Value[]) => NodeState;
  store: (node: Node) => void;
  copyWith: (node: Node, changes: unknown) => Node;
};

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
    readonly segment: NodeStore | undefined,
    readonly ownSlots: readonly Value[],
  ) {}

  static loaded(type: NodeType, segment: NodeStore, address: Bits): NodeState {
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
let serialCount = 0;

/** A number that no other node or load has. */
export const newSerial = (): number => serialCount++;
export const serialOf = (node: Node): number => node[IDENTITY];

const { isArray } = Array;

let typeOf: (node: Node) => NodeType;
export let stateOf: (node: Node) => NodeState;
export let isNode: (value: unknown) => value is Node;
/** The next two spare a node the making of its state. This one reads a field as users do. */
export let fieldOf: (node: Node, index: number) => Value;
/** Where a node is in the arena, if it is there now and holds no node of any schema. */
export let simpleAddressOf: (node: Node) => Bits;

/** No node has these bits. */
export const NOT_STORED: Bits = -1;

/** New values for some of the fields of `N`. */
export type FieldChanges<N> = {
  readonly [Name in keyof N as Name extends keyof Node ? never : Name]?: N[Name];
};

/** An immutable IR node. Its fields are read-only properties under their IR names. */
export class Node {
  /**
   * Making a node costs mostly garbage collection, which goes by the number of objects. So a simple
   * node keeps its place and its fields in itself, until something asks for its state.
   */
  #address: Bits = NOT_STORED;
  /** The lease of that address, or else the state. */
  #held: Lease | NodeState;
  #first: Value;
  #second: Value;
  /** The third field, or a list of all the fields if there are more. */
  #rest: Value;
  /**
   * Makes deep-equality checks, which cannot see the fields, tell any two nodes apart.
   * @internal
   */
  readonly [IDENTITY] = serialCount++;

  /** @internal */
  constructor(source: unknown) {
    if (source instanceof NodeState) {
      this.#held = source;
      return;
    }
    const type = typeOfClass(new.target);
    const slots = building.slotsFromFields(type, source);
    this.#address = building.storeSimply(type, slots, this[IDENTITY]);
    if (this.#address === NOT_STORED) {
      this.#held = building.stateFromSlots(type, slots);
      building.store(this);
      return;
    }
    this.#held = arena().lease;
    this.#first = slots[0];
    this.#second = slots[1];
    this.#rest = slots.length > 3 ? slots : slots[2];
  }

  /** A copy with some fields changed. A copy of a variable is a new variable. */
  with(changes: FieldChanges<this>): this {
    return building.copyWith(this, changes) as this;
  }

  /** Such as `ir.Call`. */
  get typeKey(): string {
    return typeOf(this).key;
  }

  /** The TVM build that its type belongs to. */
  get schema(): Schema | undefined {
    return typeOf(this).schema;
  }

  toString(): string {
    return wording.summarize(this);
  }

  toJSON(): string {
    return wording.summarize(this);
  }

  /** @internal */
  [INSPECT](): string {
    return wording.summarize(this);
  }

  static {
    const heldState = (node: Node): NodeState | undefined =>
      node.#address === NOT_STORED ? (node.#held as NodeState) : undefined;
    const simpleSlot = (node: Node, index: number): Value => {
      if (index < 2) return index === 0 ? node.#first : node.#second;
      return isArray(node.#rest) ? (node.#rest[index] as Value) : node.#rest;
    };
    const makeState = (node: Node): NodeState => {
      const type = typeOf(node);
      const slots = type.fields.map((_, i) => simpleSlot(node, i));
      const state = new NodeState(type, undefined, slots);
      state.address = node.#address;
      state.lease = node.#held as Lease;
      node.#address = NOT_STORED;
      return (node.#held = state);
    };
    typeOf = (node) => heldState(node)?.type ?? typeOfClass(node.constructor);
    stateOf = (node) => heldState(node) ?? makeState(node);
    fieldOf = (node, index) => {
      const state = heldState(node);
      return state === undefined ? simpleSlot(node, index) : fieldValue(state, index);
    };
    simpleAddressOf = (node) => {
      const state = heldState(node);
      if (state === undefined) return (node.#held as Lease).live ? node.#address : NOT_STORED;
      return state.lease?.live && state.releases === null ? state.address : NOT_STORED;
    };
    isNode = (value): value is Node =>
      typeof value === 'object' && value !== null && #held in value;
  }
}

/** The key under which a node class keeps its NodeType. */
export const TYPE = Symbol('irlens.type');

/** The type of a node class or of a subclass of one. */
export function findTypeOfClass(nodeClass: unknown): NodeType | undefined {
  return typeof nodeClass === 'function' ? (nodeClass as { [TYPE]?: NodeType })[TYPE] : undefined;
}

function typeOfClass(nodeClass: unknown): NodeType {
  const type = findTypeOfClass(nodeClass);
  if (type !== undefined) return type;
  throw new IrlensError(
    'bad-argument',
    'nodes are made by the classes of defineNode and nodeClass',
  );
}

/** A subclass's constructor may take anything, so it is not run: only its methods carry over. */
export function wrapState(state: NodeState, subclass?: Node['constructor']): Node {
  const { nodeClass } = state.type;
  if (subclass === undefined || subclass === nodeClass) return new nodeClass(state);
  return Reflect.construct(nodeClass, [state], subclass) as Node;
}

/** A field as users read it: where a schema says `float`, 1.0 is the number 1, not a Float. */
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
