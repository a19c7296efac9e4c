// Making nodes in JavaScript.

import { type Arena, arena } from '../wasm/arena.js';
import { Encoder } from './encoder.js';
import type { Bits } from '../wasm/layout.js';
import { addNumber, addString } from './scalars.js';
import { badArgument, IrlensError } from '../base/errors.js';
import { load } from '../ops/load/io.js';
import { Path } from '../model/path.js';
import { commonReleases, SCRIPT_RELEASE } from '../model/schema.js';
import { DataType } from '../model/data-type.js';
import { float } from '../model/float.js';
import { isNode, type Node, NodeState, stateOf, wrapState } from '../model/node.js';
import type { FieldInfo, NodeType } from '../model/node-type.js';
import { Snapshot } from './snapshot.js';
import { quote } from '../model/summary.js';
import type { Value } from '../model/value.js';

const { keys } = Object;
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

function defaultOf(type: NodeType, field: FieldInfo): Value {
  if (field.default === undefined)
    throw badField(type, field.name, undefined, `field ${quote(field.name)} is missing`);
  if (!defaults.has(field)) {
    let value: Value;
    if (field.default.startsWith('[')) {
      const last = (JSON.parse(field.default) as unknown[]).length - 1;
      value = load(`{"root_index":${last},"nodes":${field.default}}`, {
        schema: type.schema,
      }) as Value;
    } else {
      value = /^-?[NI]/.test(field.default)
        ? Number(field.default)
        : (JSON.parse(field.default) as Value);
    }
    defaults.set(field, value);
  }
  return defaults.get(field);
}

/** Where a schema allows only one type, the nearest JavaScript value stands for it. */
function coerced(field: FieldInfo, value: Value): Value {
  if (field.type === 'float' && typeof value === 'number') return float(value);
  if (field.type === 'dtype' && typeof value === 'string') return new DataType(value);
  return value;
}

/** Takes over `slots`. */
function stateFromSlots(type: NodeType, slots: Value[]): NodeState {
  // A changed node no longer reads as the text that it came from.
  if (type.schema?.release === SCRIPT_RELEASE && type.fields[0].name === 'source') slots[0] = null;
  const snapshot = new Snapshot();
  for (let i = 0; i < slots.length; i++) {
    const value = type.schema === undefined ? slots[i] : coerced(type.fields[i], slots[i]);
    slots[i] = typeof value === 'object' ? snapshot.take(value) : (value ?? null);
  }
  const state = new NodeState(type, undefined, slots);
  state.isVolatile = snapshot.isVolatile;
  state.releases = type.ownReleases;
  return state;
}

export function stateFromFields(type: NodeType, fields: unknown = {}): NodeState {
  const given = checkedFields(type, fields);
  return stateFromSlots(
    type,
    type.fields.map((field) => (field.name in given ? given[field.name] : defaultOf(type, field))),
  );
}

export function changedSlots(state: NodeState, changes: unknown): Value[] {
  const given = checkedFields(state.type, changes);
  return state.type.fields.map(({ name }, i) =>
    Object.hasOwn(given, name) ? given[name] : state.slot(i),
  );
}

/** The bits of a node's fields, while `storeSimply` gathers them. */
const gathered: Bits[] = [];

/** The usual case, which needs no traversal: every field is a scalar or a node already stored. */
function storeSimply(cache: Arena, state: NodeState): boolean {
  const slots = state.ownSlots;
  let releases = state.releases;
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i];
    if (isNode(slot)) {
      const child = stateOf(slot);
      if (child.lease?.live !== true) return false;
      releases = commonReleases(releases, child.releases);
      gathered[i] = child.address;
    } else if (typeof slot !== 'number' && typeof slot !== 'string') {
      return false;
    }
  }
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i];
    if (typeof slot === 'number') gathered[i] = addNumber(cache, slot);
    else if (typeof slot === 'string') gathered[i] = addString(cache, slot);
  }
  state.releases = releases;
  state.address = cache.addObject(state.type.header, gathered, 0, slots.length);
  state.lease = cache.keep();
  return true;
}

/** Encodes a new node, which checks its fields and leaves it ready for comparison. */
export function store(node: Node): void {
  const state = stateOf(node);
  const { type } = state;
  const cache = arena();
  cache.trim(CACHE_MEBIBYTES);
  if (type.schema === undefined && storeSimply(cache, state)) return;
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
export function buildNode(type: NodeType, slots: Value[]): Node {
  const node = wrapState(stateFromSlots(type, slots));
  store(node);
  return node;
}

/** A copy with these slots. It stays a variant while the fields that made it one are unchanged. */
export function rebuildNode(state: NodeState, slots: Value[]): Node {
  const { complete, variantFields } = state.type;
  const outgrown = variantFields.some((field) => slots[field] !== state.slot(field));
  return buildNode(outgrown && complete ? complete : state.type, slots);
}
