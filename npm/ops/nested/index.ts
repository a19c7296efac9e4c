// What entries/nested.ts needs from the bundle that holds the core.
export { badArgument } from '../../base/errors.js';
export { Operation, perform, STOP } from './plan.js';
export { checkedNode, isExpression, joinFields, nodeOfDefaultRelease } from './tuples.js';
