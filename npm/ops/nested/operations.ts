// The untyped operations. They live in the main bundle, beside the one core; index.ts types them.

import { badArgument } from '../../base/errors.js';
import type { Node } from '../../model/node.js';
import { type Callback, Operation, perform, STOP } from './plan.js';
import type { NamedMessage } from './table.js';
import { checkedNode, isExpression, joinFields, nodeOfDefaultRelease } from './tuples.js';

function checked(callback: unknown): Callback {
  if (typeof callback === 'function') return callback as Callback;
  throw badArgument('the callback', 'a function', callback);
}

/** For a callback that returns a message. */
function orNull(callback: unknown): Callback {
  const call = checked(callback);
  return (...args) => call(...args) ?? null;
}

const subject = (value: unknown): Node => checkedNode('the subject', value);
const one = (msg: unknown): NamedMessage[] => [['the message', msg]];
const two = (lhs: unknown, rhs: unknown): NamedMessage[] => [
  ['the left message', lhs],
  ['the right message', rhs],
];

function checkedExpression(value: unknown): Node {
  if (isExpression(value)) return value;
  throw badArgument("the callback's result", 'a TVM expression', value);
}

function checkedType(value: unknown): Node {
  if (!isExpression(value)) return checkedNode("the callback's result", value);
  throw badArgument("the callback's result", 'a TVM type', value);
}

function nestedMsgTo(msg: unknown, mapLeaf: unknown, combine: unknown): unknown {
  return perform(Operation.Fold, null, one(msg), checked(mapLeaf), checked(combine));
}

/** @internal */
export const nested = {
  nestedMsgTo,

  forEachLeaf(msg: unknown, visit: unknown): void {
    perform(Operation.ForEachLeaf, null, one(msg), checked(visit));
  },

  nestedEqual(lhs: unknown, rhs: unknown, equal: unknown): boolean {
    const call = checked(equal);
    return perform(Operation.Equal, null, two(lhs, rhs), (a, b) => call(a, b) || STOP) !== null;
  },

  mapToNestedMsg: (root: unknown, mapLeaf: unknown): unknown =>
    perform(Operation.MapTo, subject(root), [], orNull(mapLeaf)),

  mapToNestedMsgByType: (root: unknown, mapLeaf: unknown): unknown =>
    perform(Operation.MapToByType, subject(root), [], orNull(mapLeaf)),

  nestedMsgToExpr(msg: unknown, mapLeaf: unknown): unknown {
    const call = checked(mapLeaf);
    // The leaves come first, since an empty tuple takes its release from them.
    let kin: Node | undefined;
    const leaves = nestedMsgTo(
      msg,
      (leaf: unknown) => (kin = checkedExpression(call(leaf))),
      (items: unknown) => items,
    );
    return nestedMsgTo(
      leaves,
      (leaf: Node) => leaf,
      (fields: Node[]) => joinFields((kin ??= nodeOfDefaultRelease()), fields),
    );
  },

  combineNestedMsg: (lhs: unknown, rhs: unknown, combine: unknown): unknown =>
    perform(Operation.Combine, null, two(lhs, rhs), orNull(combine)),

  mapNestedMsg: (msg: unknown, mapLeaf: unknown): unknown =>
    perform(Operation.Map, null, one(msg), orNull(mapLeaf)),

  decomposeNestedMsg(root: unknown, msg: unknown, visit: unknown): void {
    perform(Operation.Decompose, subject(root), one(msg), checked(visit));
  },

  transformTupleLeaf(root: unknown, msgs: unknown, transform: unknown): unknown {
    const node = subject(root);
    if (!Array.isArray(msgs)) throw badArgument('the messages', 'an array of messages', msgs);
    const named = Array.from(msgs, (msg, i): NamedMessage => [`message ${i}`, msg]);
    const call = checked(transform);
    const check = isExpression(node) ? checkedExpression : checkedType;
    return perform(Operation.Transform, node, named, (leaf, leaves) => {
      const result = call(leaf, leaves);
      return result === undefined ? leaf : check(result);
    });
  },
};
