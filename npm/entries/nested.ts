// The entry `irlens/nested`.

import { type AnyNode, internal, type Node } from 'irlens';

const library = internal.nested;

/** Null, a leaf, or an array of messages. A leaf is anything else. */
export type NestedMsg<T> = null | T | readonly NestedMsg<T>[];

/** Visits the leaves from left to right. */
export function forEachLeaf<T>(msg: NestedMsg<T>, visit: (leaf: T) => void): void {
  library.forEachLeaf(msg, visit);
}

/** Whether the two have one shape and equal leaves. */
export function nestedEqual<T>(
  lhs: NestedMsg<T>,
  rhs: NestedMsg<T>,
  equal: (lhs: T, rhs: T) => boolean = Object.is,
): boolean {
  return library.nestedEqual(lhs, rhs, equal);
}

/** A message shaped like a written-out tuple, or like a tuple type. */
export function mapToNestedMsg<T>(
  exprOrType: Node,
  mapLeaf: (leaf: AnyNode) => NestedMsg<T>,
): NestedMsg<T> {
  return library.mapToNestedMsg(exprOrType, mapLeaf) as NestedMsg<T>;
}

/** A message shaped like the expression's type. A tuple that is not written out gives `t[i]`. */
export function mapToNestedMsgByType<T>(
  expr: Node,
  mapLeaf: (leaf: AnyNode) => NestedMsg<T>,
): NestedMsg<T> {
  return library.mapToNestedMsgByType(expr, mapLeaf) as NestedMsg<T>;
}

/** Reduces a message: `mapLeaf` takes each leaf or null, `combine` the results for each array. */
export function nestedMsgTo<T, R>(
  msg: NestedMsg<T>,
  mapLeaf: (leaf: T | null) => R,
  combine: (items: R[]) => R,
): R {
  return library.nestedMsgTo(msg, mapLeaf, combine) as R;
}

/** Builds tuples shaped like the message. All the items of `t`, in order, become `t`. */
export function nestedMsgToExpr<T>(msg: NestedMsg<T>, mapLeaf: (leaf: T | null) => Node): AnyNode {
  return library.nestedMsgToExpr(msg, mapLeaf) as AnyNode;
}

/** Merges two messages leaf by leaf. Null gives way to the other side. */
export function combineNestedMsg<T>(
  lhs: NestedMsg<T>,
  rhs: NestedMsg<T>,
  combine: (lhs: T, rhs: T) => NestedMsg<T>,
): NestedMsg<T> {
  return library.combineNestedMsg(lhs, rhs, combine) as NestedMsg<T>;
}

/** Replaces each leaf with a message. */
export function mapNestedMsg<T, U = T>(
  msg: NestedMsg<T>,
  mapLeaf: (leaf: T) => NestedMsg<U>,
): NestedMsg<U> {
  return library.mapNestedMsg(msg, mapLeaf) as NestedMsg<U>;
}

/** Hands each part of a written-out tuple its part of the message. */
export function decomposeNestedMsg<T>(
  expr: Node,
  msg: NestedMsg<T>,
  visit: (leaf: AnyNode, msg: NestedMsg<T>) => void,
): void {
  library.decomposeNestedMsg(expr, msg, visit);
}

/** Replaces the leaves of an expression or a type. `transform` gets one leaf of each message. */
export function transformTupleLeaf<T>(
  exprOrType: Node,
  msgs: readonly NestedMsg<T>[],
  transform: (leaf: AnyNode, msgs: T[]) => Node | undefined,
): AnyNode {
  return library.transformTupleLeaf(exprOrType, msgs, transform) as AnyNode;
}
