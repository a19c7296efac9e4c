// Reads and builds Relax's tuple nodes, typed as TVM's own constructors type them.

import { badArgument, IrlensError } from '../../base/errors.js';
import type { Value } from '../../base/value.js';
import { buildNode } from '../../codec/construct.js';
import { withEncoder } from '../../codec/encoder.js';
import { isNode, type Node, stateOf } from '../../model/node.js';
import { type NodeType, nodeType } from '../../model/schema.js';
import { runtime } from '../../wasm/runtime.js';
import { load } from '../load/io.js';

type Part = 'type' | 'fields' | 'tuple' | 'index';
type Sibling = 'tupleId' | 'itemId' | 'tupleTypeId';
/** See DescribeTupleParts in bindings/nested.cc. */
type Parts = Partial<Record<Part | Sibling, number>>;

/** The base of all types, which from 0.26 on stands for one that is not known yet. */
const UNKNOWN_TYPE = 'ir.Type';
const NODE_OF_DEFAULT_RELEASE = JSON.stringify({
  root_index: 1,
  nodes: [{ type: 'None' }, { type: UNKNOWN_TYPE, data: { span: 0 } }],
  metadata: { tvm_version: '0.27.0' },
});

const partsByType = new Map<NodeType, Parts>();

function partsOf(type: NodeType): Parts {
  let parts = partsByType.get(type);
  if (parts === undefined) {
    const rt = runtime();
    partsByType.set(type, (parts = rt.json<Parts>(rt.core.describeTupleParts(type.id))));
  }
  return parts;
}

function read(node: Node, part: Part): Value {
  const state = stateOf(node);
  const index = partsOf(state.type)[part];
  return index === undefined ? undefined : state.slot(index);
}

/** A type from the same release as `node`. */
function sibling(node: Node, which: Sibling): NodeType {
  const id = partsOf(stateOf(node).type)[which];
  if (id !== undefined) return nodeType(id);
  throw new IrlensError('unknown-type', `the IR of ${node.typeKey} has no Relax tuples`);
}

function build(type: NodeType, given: Partial<Record<Part, Value>>): Node {
  const slots = type.fields.map((): Value => null);
  for (const [part, value] of Object.entries(given)) {
    const index = partsOf(type)[part as Part];
    if (index !== undefined) slots[index] = value;
  }
  return buildNode(type, slots);
}

export function isExpression(value: unknown): value is Node {
  return isNode(value) && partsOf(stateOf(value).type).type !== undefined;
}

export function checkedNode(what: string, value: unknown): Node {
  if (isNode(value) && value.schema !== undefined) return value;
  throw badArgument(what, 'a TVM expression or type', value);
}

/** A node of the default release, for building a tuple such as `()` that has no node to go by. */
export function nodeOfDefaultRelease(): Node {
  return load(NODE_OF_DEFAULT_RELEASE) as Node;
}

export function fieldOf(tuple: Node, index: number): Node {
  return (read(tuple, 'fields') as Node[])[index];
}

export function makeItem(tuple: Node, index: number): Node {
  const type = fieldOf(read(tuple, 'type') as Node, index);
  return build(sibling(tuple, 'itemId'), { tuple, index, type });
}

/** In the release of `kin`. Its type is unknown if that of any field is. */
function makeTuple(kin: Node, fields: Node[]): Node {
  const types = fields.map((field) => read(field, 'type'));
  const unknown = types.findIndex((type) => !isNode(type) || type.typeKey === UNKNOWN_TYPE);
  const type = unknown < 0 ? build(sibling(kin, 'tupleTypeId'), { fields: types }) : types[unknown];
  return build(sibling(kin, 'tupleId'), { fields, type });
}

/** A tuple of `fields`. If they are `t[0]`, `t[1]` and so on to the end of `t`, it is `t`. */
export function joinFields(kin: Node, fields: Node[]): Node {
  const rt = runtime();
  const isWhole = withEncoder(fields, (encoder) =>
    rt.settle(rt.core.isWholeTuple(encoder.encode(fields))),
  );
  return isWhole ? (read(fields[0], 'tuple') as Node) : makeTuple(kin, fields);
}

export function rebuild(node: Node, before: Node[], after: Node[]): Node {
  if (after.every((field, i) => field === before[i])) return node;
  if (isExpression(node)) return makeTuple(node, after);
  return build(stateOf(node).type, { fields: after });
}
