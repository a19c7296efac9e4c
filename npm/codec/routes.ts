// Reads and replaces what a list of slots leads to, through nodes and arrays.
import type { Value } from '../base/value.js';
import { isNode, stateOf } from '../model/node.js';
import { slotOf } from '../model/slots.js';
import { rebuildNode } from './construct.js';

export type Route = readonly number[];

export const valueAt = (root: Value, route: Route): Value =>
  route.reduce((value: Value, slot) => slotOf(value as object, slot), root);

/** A copy of an array, which may grow by one, or of a node, which keeps its place in its text. */
export function withSlot(owner: Value, slot: number, value: Value): Value {
  if (isNode(owner)) return rebuildNode(owner, stateOf(owner).slots().with(slot, value), true);
  return Object.assign([...(owner as Value[])], { [slot]: value });
}

export function replacedAt(root: Value, route: Route, value: Value): Value {
  const owners = [root];
  for (const slot of route.slice(0, -1)) owners.push(slotOf(owners.at(-1) as object, slot));
  return route.reduceRight((inner: Value, slot, i) => withSlot(owners[i], slot, inner), value);
}

/** A copy in which the first array along `route` is empty. */
export function emptiedAlong(root: Value, route: Route): Value {
  const depth = route.findIndex((_, i) => !isNode(valueAt(root, route.slice(0, i))));
  return replacedAt(root, route.slice(0, depth), []);
}

/**
 * A copy in which the arrays along `routes` keep only the items that some route enters. Routes are
 * as long as modules nest, which is bounded.
 */
export function prunedTo(root: Value, routes: readonly Route[]): Value {
  if (routes.some((route) => route.length === 0)) return root;
  const tails = new Map<number, Route[]>();
  for (const [slot, ...tail] of routes) {
    if (!tails.get(slot)?.push(tail)) tails.set(slot, [tail]);
  }
  const kept = [...tails].map(
    ([slot, rest]) => [slot, prunedTo(slotOf(root as object, slot), rest)] as const,
  );
  if (!isNode(root)) return kept.sort(([a], [b]) => a - b).map(([, item]) => item);
  return kept.reduce((node: Value, [slot, value]) => withSlot(node, slot, value), root);
}
