// Making nodes in JavaScript.

import { badArgument, IrlensError } from '../base/errors.js';
import { Path } from '../base/path.js';
import { quote } from '../base/terminal.js';
import type { Value } from '../base/value.js';
import { DataType } from '../model/data-type.js';
import { float } from '../model/float.js';
import {
  building,
  isNode,
  type Node,
  NodeState,
  NOT_STORED,
  serialOf,
  simpleAddressOf,
  stateOf,
  wrapState,
} from '../model/node.js';
import { type FieldInfo, type NodeType, type Schema } from '../model/schema.js';
import { findTag, rawSlotsOf } from '../model/slots.js';
import { type Arena, arena } from '../wasm/arena.js';
import { type Bits, FALSE, isMapping, NONE, TRUE } from '../wasm/layout.js';
import { Encoder, withEncoder } from './encoder.js';
import { admitForeign, takesAnything } from './foreign.js';
import { supplyInput } from './input.js';
import { addNumber } from './scalars.js';
import { type CoreRoot, takeRoot } from './segment.js';
import { Snapshot } from './snapshot.js';
import { addString } from './strings.js';

const { keys } = Object;
const ArrayOf = Array;
const { isArray } = Array;

/** More than a call leaves cached, so that large trees built one after another are still there. */
const CACHE_MEBIBYTES = 48;

function badField(type: NodeType, name: string, value: Value, message: string): IrlensError {
  return new IrlensError('bad-field', `${type.key}: ${message}`, {
    path: new Path([{ kind: 'attr', key: name }], value),
  });
}

function checkedFields(type: NodeType, fields: unknown): Record<string, Value> {
  if (typeof fields !== 'object' || fields === null || isArray(fields)) {
    throw badArgument(`the fields of ${type.key}`, 'an object', fields);
  }
  const given = fields as Record<string, Value>;
  const names = keys(given);
  for (let i = 0; i < names.length; i++) {
    const name = names[i];
    if (name === type.fields[i]?.name || type.fields.some((known) => known.name === name)) continue;
    const known = type.fields.map((each) => each.name).join(', ') || 'none';
    throw badField(
      type,
      name,
      given[name],
      `unknown field ${quote(name)}; its fields are: ${known}`,
    );
  }
  return given;
}

const defaults = new Map<FieldInfo, Value>();

/** A schema spells a default as a JSON scalar, as NaN or Infinity, or as the nodes of a graph. */
function parseDefault(text: string, schema: Schema): Value {
  if (!text.startsWith('['))
    return /^-?[NI]/.test(text) ? Number(text) : (JSON.parse(text) as Value);
  const last = (JSON.parse(text) as unknown[]).length - 1;
  return withEncoder([], ({ arena }) => {
    const { size, runtime: rt } = arena;
    supplyInput(`{"root_index":${last},"nodes":${text}}`);
    return takeRoot(arena, size, rt.json<CoreRoot>(rt.core.load(schema.id)));
  });
}

function defaultOf(type: NodeType, field: FieldInfo): Value {
  if (field.default === undefined)
    throw badField(type, field.name, undefined, `field ${quote(field.name)} is missing`);
  if (!defaults.has(field)) defaults.set(field, parseDefault(field.default, type.schema!));
  return defaults.get(field);
}

/** Where a schema allows only one type, the nearest JavaScript value stands for it. */
function coerced(field: FieldInfo, value: Value): Value {
  if (field.type === 'float' && typeof value === 'number') return float(value);
  if (field.type === 'dtype' && typeof value === 'string') return new DataType(value);
  return value;
}

function checkFunctions(type: NodeType, field: number, functions: Value): void {
  const tag = typeof functions === 'object' && functions !== null ? findTag(functions) : undefined;
  const slots =
    tag !== undefined && isMapping(tag) ? rawSlotsOf(functions as object, tag) : undefined;
  if (slots?.every((slot, i) => i % 2 === 1 || typeof slot === 'string')) return;
  const { name } = type.fields[field];
  const message = `field ${quote(name)} must be an object or a Map from names to functions`;
  throw badField(type, name, functions, message);
}

/** Takes over `slots`. */
function stateFromSlots(type: NodeType, slots: Value[], keepsSource = false): NodeState {
  if (type.schema === undefined && type.membersField !== undefined) {
    checkFunctions(type, type.membersField, slots[type.membersField]);
  }
  // A changed node no longer reads as the text that it came from.
  const hasSource = type.schema?.family.hasSource && type.fields[0].name === 'source';
  if (hasSource && !keepsSource) slots[0] = null;
  const snapshot = new Snapshot();
  for (let i = 0; i < slots.length; i++) {
    if (takesAnything(type, i) && admitForeign(slots[i])) continue;
    const value = type.schema === undefined ? slots[i] : coerced(type.fields[i], slots[i]);
    slots[i] = typeof value === 'object' ? snapshot.take(value) : (value ?? null);
  }
  const state = new NodeState(type, undefined, slots);
  state.isVolatile = snapshot.isVolatile;
  state.releases = type.ownReleases;
  return state;
}

function slotsFromFields(type: NodeType, fields: unknown = {}): Value[] {
  return slotsInOrder(type, fields) ?? slotsByName(type, fields);
}

/** The usual case: every field is given, in the type's order. Engines make this loop quick. */
function slotsInOrder({ fieldNames }: NodeType, fields: unknown): Value[] | undefined {
  if (typeof fields !== 'object' || fields === null || isArray(fields)) return undefined;
  const slots = new ArrayOf<Value>(fieldNames.length);
  let count = 0;
  for (const name in fields) {
    if (name !== fieldNames[count]) return undefined;
    slots[count++] = (fields as Record<string, Value>)[name];
  }
  return count === slots.length ? slots : undefined;
}

function slotsByName(type: NodeType, fields: unknown): Value[] {
  const given = checkedFields(type, fields);
  return type.fields.map((field) =>
    field.name in given ? given[field.name] : defaultOf(type, field),
  );
}

function copyWith(node: Node, changes: unknown): Node {
  const state = stateOf(node);
  const given = checkedFields(state.type, changes);
  const slots = state.type.fields.map(({ name }, i) =>
    Object.hasOwn(given, name) ? given[name] : state.slot(i),
  );
  return rebuildNode(node, slots);
}

/** The first few strings of a program are mostly its operators and types, which recur. */
const MOST_SHARED_STRINGS = 512;
const LONGEST_SHARED_STRING = 32;

function keptString(cache: Arena, text: string): Bits {
  if (text.length > LONGEST_SHARED_STRING) return addString(cache, text);
  const { strings } = cache.lease;
  let bits = strings.get(text);
  if (bits !== undefined) return bits;
  bits = addString(cache, text);
  if (strings.size < MOST_SHARED_STRINGS) cache.keep().strings.set(text, bits);
  return bits;
}

/** The bits of a node's fields, while `storeSimply` gathers them. */
const gathered: Bits[] = [];

/**
 * The usual case, which needs no traversal: the type is the program's own, and every field is a
 * scalar or a node already stored. Otherwise it gives NOT_STORED.
 */
function storeSimply(type: NodeType, slots: Value[], serial: number): Bits {
  if (type.schema !== undefined || type.membersField !== undefined) return NOT_STORED;
  const cache = arena();
  cache.trim(CACHE_MEBIBYTES);
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i];
    if (typeof slot === 'number' || typeof slot === 'string') continue;
    if (isNode(slot)) gathered[i] = simpleAddressOf(slot);
    else if (typeof slot === 'boolean') gathered[i] = slot ? TRUE : FALSE;
    else gathered[i] = slot === null ? NONE : NOT_STORED;
    if (gathered[i] === NOT_STORED) return NOT_STORED;
  }
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i];
    if (typeof slot === 'number') gathered[i] = addNumber(cache, slot);
    else if (typeof slot === 'string') gathered[i] = keptString(cache, slot);
  }
  const address = cache.addObject(type.header, gathered, 0, slots.length);
  cache.keep();
  if (type.hasIdentity) cache.noteOrigin(address >>> 2, serial);
  return address;
}

/** Encodes a new node, which checks its fields and leaves it ready for comparison. */
function store(node: Node): void {
  const state = stateOf(node);
  const { type } = state;
  const cache = arena();
  cache.trim(CACHE_MEBIBYTES);
  cache.run(() => {
    const encoder = new Encoder(cache);
    encoder.stubsVolatileParts = state.isVolatile;
    const bits = encoder.encode(node);
    state.releases = encoder.releases;
    if (type.schema === undefined) return;
    const rt = cache.runtime;
    const misfit = rt.json<{ field: number; message: string } | null>(rt.core.findMisfit(bits));
    if (misfit === null) return;
    throw badField(type, type.fields[misfit.field].name, state.slot(misfit.field), misfit.message);
  });
}

/** Takes over `slots`, which has a value for every field. */
export function buildNode(
  type: NodeType,
  slots: Value[],
  subclass?: Node['constructor'],
  keepsSource = false,
): Node {
  const state = stateFromSlots(type, slots, keepsSource);
  const node = wrapState(state, subclass);
  state.address = storeSimply(type, slots, serialOf(node));
  if (state.address === NOT_STORED) store(node);
  else state.lease = arena().lease;
  return node;
}

/** A copy with these slots. It stays a variant while the fields that made it one are unchanged. */
export function rebuildNode(node: Node, slots: Value[], keepsSource = false): Node {
  const state = stateOf(node);
  const { complete, variantFields } = state.type;
  const outgrown = variantFields.some((field) => slots[field] !== state.slot(field));
  return buildNode(
    outgrown && complete ? complete : state.type,
    slots,
    node.constructor,
    keepsSource,
  );
}

Object.assign(building, { slotsFromFields, storeSimply, stateFromSlots, store, copyWith });
