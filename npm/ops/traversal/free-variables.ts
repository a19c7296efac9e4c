import type { Value } from '../../base/value.js';
import { isNode, stateOf } from '../../model/node.js';
import { tagOfObject } from '../../model/slots.js';
import { isMapping } from '../../wasm/layout.js';
import type { Visit } from './trail.js';
import { structuralWalk, VisitInterrupt } from './walk.js';

const numbers = new WeakMap<object, number>();
let nextNumber = 0;

/**
 * A number for the identity of each free variable, on which equal values agree. It stops at the
 * first map or module, since the order of their entries could change which variables count.
 */
export function leadingFreeVariables(root: Value): number[] {
  const found: number[] = [];
  const note = (value: object, { defRegion }: Visit): VisitInterrupt | undefined => {
    const type = isNode(value) ? stateOf(value).type : undefined;
    if (isMapping(tagOfObject(value)) || type?.membersField !== undefined)
      return new VisitInterrupt();
    if (type?.kind !== 'var' || defRegion !== 'none') return undefined;
    const number = numbers.get(value) ?? nextNumber++;
    numbers.set(value, number);
    found.push(number);
    return undefined;
  };
  structuralWalk(root, [['object', note]], { order: 'pre', once: true });
  return found;
}
