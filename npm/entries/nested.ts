// The entry `irlens/nested`.

import { type AnyNode, internal, type Node } from 'irlens';

const { badArgument, checkedNode, isExpression, joinFields, nodeOfDefaultRelease } =
  internal.nested;
const { Operation, perform, STOP } = internal.nested;

type Callback = (...args: unknown[]) => unknown;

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
const one = (msg: unknown): [string, unknown][] => [['the message', msg]];
const two = (lhs: unknown, rhs: unknown): [string, unknown][] => [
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

/** Null, a leaf, or an array of messages. A leaf is anything else. */
export type NestedMsg<T> = null | T | readonly NestedMsg<T>[];

/** Visits the leaves from left to right. */
export function forEachLeaf<T>(msg: NestedMsg<T>, visit: (leaf: T) => void): void {
  perform(Operation.ForEachLeaf, null, one(msg), checked(visit));
}

/** Whether the two have one shape and equal leaves. */
export function nestedEqual<T>(
  lhs: NestedMsg<T>,
  rhs: NestedMsg<T>,
  equal: (lhs: T, rhs: T) => boolean = Object.is,
): boolean {
  const call = checked(equal);
  return perform(Operation.Equal, null, two(lhs, rhs), (a, b) => call(a, b) || STOP) !== null;
}

/** A message shaped like a written-out tuple, or like a tuple type. */
export function mapToNestedMsg<T>(
  exprOrType: Node,
  mapLeaf: (leaf: AnyNode) => NestedMsg<T>,
): NestedMsg<T> {
  return perform(Operation.MapTo, subject(exprOrType), [], orNull(mapLeaf)) as NestedMsg<T>;
}

/** A message shaped like the expression's type. A tuple that is not written out gives `t[i]`. */
export function mapToNestedMsgByType<T>(
  expr: Node,
  mapLeaf: (leaf: AnyNode) => NestedMsg<T>,
): NestedMsg<T> {
  return perform(Operation.MapToByType, subject(expr), [], orNull(mapLeaf)) as NestedMsg<T>;
}

/** Reduces a message: `mapLeaf` takes each leaf or null, `combine` the results for each array. */
export function nestedMsgTo<T, R>(
  msg: NestedMsg<T>,
  mapLeaf: (leaf: T | null) => R,
  combine: (items: R[]) => R,
): R {
  return perform(Operation.Fold, null, one(msg), checked(mapLeaf), checked(combine)) as R;
}

/** Builds tuples shaped like the message. All the items of `t`, in order, become `t`. */
export function nestedMsgToExpr<T>(msg: NestedMsg<T>, mapLeaf: (leaf: T | null) => Node): AnyNode {
  const call = checked(mapLeaf);
  // The leaves come first, since an empty tuple takes its release from them.
  let kin: Node | undefined;
  const leaves = nestedMsgTo<T, NestedMsg<Node>>(
    msg,
    (leaf) => (kin = checkedExpression(call(leaf))),
    (items) => items,
  );
  const join = (fields: Node[]) => joinFields((kin ??= nodeOfDefaultRelease()), fields);
  return nestedMsgTo<Node, Node>(leaves, (leaf) => leaf!, join) as AnyNode;
}

/** Merges two messages leaf by leaf. Null gives way to the other side. */
export function combineNestedMsg<T>(
  lhs: NestedMsg<T>,
  rhs: NestedMsg<T>,
  combine: (lhs: T, rhs: T) => NestedMsg<T>,
): NestedMsg<T> {
  return perform(Operation.Combine, null, two(lhs, rhs), orNull(combine)) as NestedMsg<T>;
}

/** Replaces each leaf with a message. */
export function mapNestedMsg<T, U = T>(
  msg: NestedMsg<T>,
  mapLeaf: (leaf: T) => NestedMsg<U>,
): NestedMsg<U> {
  return perform(Operation.Map, null, one(msg), orNull(mapLeaf)) as NestedMsg<U>;
}

/** Hands each part of a written-out tuple its part of the message. */
export function decomposeNestedMsg<T>(
  expr: Node,
  msg: NestedMsg<T>,
  visit: (leaf: AnyNode, msg: NestedMsg<T>) => void,
): void {
  perform(Operation.Decompose, subject(expr), one(msg), checked(visit));
}

/** Replaces the leaves of an expression or a type. `transform` gets one leaf of each message. */
export function transformTupleLeaf<T>(
  exprOrType: Node,
  msgs: readonly NestedMsg<T>[],
  transform: (leaf: AnyNode, msgs: T[]) => Node | undefined,
): AnyNode {
  const node = subject(exprOrType);
  if (!Array.isArray(msgs)) throw badArgument('the messages', 'an array of messages', msgs);
  const named = Array.from(msgs, (msg, i): [string, unknown] => [`message ${i}`, msg]);
  const call = checked(transform);
  const check = isExpression(node) ? checkedExpression : checkedType;
  return perform(Operation.Transform, node, named, (leaf, leaves) => {
    const result = call(leaf, leaves);
    return result === undefined ? leaf : check(result);
  }) as AnyNode;
}
