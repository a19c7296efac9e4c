import { IrlensError } from '../base/errors.js';
import type { Loaded, Value } from '../base/value.js';
import { isNode, nameOf, type Node, stateOf } from './node.js';
import { slotsOf } from './slots.js';
import { summarize } from './summary.js';

export function notAModule(value: Value, expected = 'an IRModule'): IrlensError {
  const isOwn = isNode(value) && value.schema === undefined;
  const advice = isOwn ? "; to make a type a module, give defineNode `module: 'FIELD'`" : '';
  return new IrlensError(
    'bad-argument',
    `expected ${expected}, but got ${summarize(value, 0)}${advice}`,
  );
}

/** The field that holds a module's functions, and the key and function of each entry in it. */
function membersOf(module: Value): { field: string; entries: [Value, Value][] } {
  const index = isNode(module) ? stateOf(module).type.membersField : undefined;
  if (!isNode(module) || index === undefined) throw notAModule(module);
  const state = stateOf(module);
  const slots = slotsOf((state.slot(index) as object | null) ?? {});
  const entries: [Value, Value][] = [];
  for (let i = 0; i < slots.length; i += 2) entries.push([slots[i], slots[i + 1]]);
  return { field: state.type.fieldNames[index], entries };
}

const nameOfKey = (key: Value): string => (typeof key === 'string' ? key : (nameOf(key) ?? ''));

/** The functions of a module by name, in the module's order. */
export function functions(module: Value): Map<string, Loaded> {
  return new Map(membersOf(module).entries.map(([key, member]) => [nameOfKey(key), member]));
}

/** A copy with only the named functions. Any index of global variables stays whole. */
export function withOnlyFunctions(module: Value, names: ReadonlySet<string>): Node {
  const { field, entries } = membersOf(module);
  const kept = entries.filter(([key]) => names.has(nameOfKey(key)));
  return (module as Node).with({ [field]: new Map(kept) });
}
