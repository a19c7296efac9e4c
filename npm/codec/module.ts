import { IrlensError } from '../base/errors.js';
import type { Loaded, Value } from '../base/value.js';
import { withEncoder } from './encoder.js';
import { runtime } from '../wasm/runtime.js';
import { emptiedAlong, prunedTo, replacedAt, valueAt } from './routes.js';
import { isNode, nameOf, type Node, stateOf } from '../model/node.js';
import { slotsOf } from '../model/slots.js';
import { summarize } from '../model/summary.js';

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

/** Of a module that holds its functions in no one map: each with the slots that lead to it. */
type Routes = [name: string, slots: number[]][];

/** Null unless it is such a module. */
function routesIn(module: Value): Routes | null {
  if (!isNode(module) || !module.schema?.family.hasSource) return null;
  if (stateOf(module).type.membersField !== undefined) return null;
  const rt = runtime();
  return withEncoder([module], (encoder) =>
    rt.json<Routes | null>(rt.core.functionRoutes(encoder.encode(module))),
  );
}

export const isModule = (value: Value): boolean =>
  isNode(value) && (stateOf(value).type.membersField !== undefined || routesIn(value) !== null);

const nameOfKey = (key: Value): string => (typeof key === 'string' ? key : (nameOf(key) ?? ''));

/** The functions of a module by name, in the module's order. Nested ones are `outer::inner`. */
export function functions(module: Value): Map<string, Loaded> {
  const routes = routesIn(module);
  if (routes) return new Map(routes.map(([name, slots]) => [name, valueAt(module, slots)]));
  return new Map(membersOf(module).entries.map(([key, member]) => [nameOfKey(key), member]));
}

/** For a module with no one map of functions: a copy that has these in place of their namesakes. */
export function withFunctionsFrom(module: Value, others: ReadonlyMap<string, Value>): Value {
  return (routesIn(module) ?? []).reduce(
    (copy, [name, slots]) => (others.has(name) ? replacedAt(copy, slots, others.get(name)) : copy),
    module,
  );
}

/** A copy with only the named functions. Any index of global variables stays whole. */
export function withOnlyFunctions(module: Value, names: ReadonlySet<string>): Node {
  const all = routesIn(module);
  if (all) {
    const routes = all.flatMap(([name, slots]) => (names.has(name) ? [slots] : []));
    if (routes.length > 0 || all.length === 0) return prunedTo(module, routes) as Node;
    return emptiedAlong(module, all[0][1]) as Node;
  }
  const { field, entries } = membersOf(module);
  const kept = entries.filter(([key]) => names.has(nameOfKey(key)));
  return (module as Node).with({ [field]: new Map(kept) });
}
