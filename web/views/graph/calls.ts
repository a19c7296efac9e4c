// In the worker: the calls of a module, even if some of them lead nowhere.
import { callGraph, detectRecursion, fieldsOf, IrlensError, type Node, type Value } from 'irlens';
import { isText } from '../../worker/roots.js';
import type { GraphFunction } from './model.js';

/** Each undefined name costs one more analysis. */
const MOST_UNDEFINED = 200;

/** What every function of TVM has, in one release or another. */
const COMMON_FIELDS = ['attrs', 'ty', 'struct_info_', '_checked_type_', 'span'];

/** A copy of a TVM module in which `name` is defined, as a function that calls nothing. */
function withStub(module: Node, name: string): Node {
  const members = (module as unknown as { functions: ReadonlyMap<Node, Node> }).functions;
  const [[variable, model]] = members;
  const key = variable.with({ name_hint: name });
  // Text has no type for it, and takes any value.
  let stub = key;
  if (!isText(module)) {
    const common = fieldsOf(model).filter((field) => COMMON_FIELDS.includes(field.name));
    const fields = Object.fromEntries(common.map((field) => [field.name, field.value]));
    stub = new (module.schema!.nodeClass('relax.expr.ExternFunc'))({
      ...fields,
      global_symbol: name,
    });
  }
  return module.with({ functions: new Map([...members, [key, stub]]) });
}

function undefinedName(error: unknown): string | undefined {
  if (!(error instanceof IrlensError) || error.code !== 'undefined-function') return undefined;
  return / refers to "(.*)", which is not defined$/.exec(error.message)?.[1];
}

/** The library refuses a call of an undefined function, so each such name gets a stand-in. */
export function callsIn(root: Value, all: boolean) {
  const stubs = new Set<string>();
  for (let module = root; ;) {
    try {
      const { functions, edges } = callGraph(module, { all });
      return {
        functions: functions.map(({ name, kind }): Pick<GraphFunction, 'name' | 'kind'> => ({
          name,
          kind: stubs.has(name) ? 'undefined' : kind,
        })),
        edges: edges.filter(({ from }) => !stubs.has(from)),
        groups: detectRecursion(module, { all }).filter(([first]) => !stubs.has(first)),
      };
    } catch (error) {
      const name = undefinedName(error);
      if (name === undefined || stubs.has(name) || stubs.size === MOST_UNDEFINED) throw error;
      stubs.add(name);
      module = withStub(module as Node, name);
    }
  }
}
