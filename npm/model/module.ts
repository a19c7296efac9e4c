import { IrlensError } from '../base/errors.js';
import type { Loaded, Value } from '../base/value.js';
import { isNode, nameOf, stateOf } from './node.js';
import { slotsOf } from './slots.js';
import { summarize } from './summary.js';

/** The functions of an IRModule by name, in the module's order. */
export function functions(module: Value): Map<string, Loaded> {
  const field = isNode(module) ? stateOf(module).type.membersField : undefined;
  if (!isNode(module) || field === undefined) {
    throw new IrlensError('bad-argument', `expected an IRModule, but got ${summarize(module, 0)}`);
  }
  const slots = slotsOf((stateOf(module).slot(field) as object | null) ?? {});
  const byName = new Map<string, Value>();
  for (let i = 0; i < slots.length; i += 2) byName.set(nameOf(slots[i]) ?? '', slots[i + 1]);
  return byName;
}
