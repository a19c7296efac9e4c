// Puts a question about a module or an adjacency list to the core.
import { badArgument, IrlensError } from '../../base/errors.js';
import { Path } from '../../base/path.js';
import { quote } from '../../base/terminal.js';
import { withEncoder } from '../../codec/encoder.js';
import { isModule, notAModule } from '../../codec/module.js';
import { isNode, type Node } from '../../model/node.js';
import { findTag, slotsOf } from '../../model/slots.js';
import { isMapping } from '../../wasm/layout.js';
import { runtime } from '../../wasm/runtime.js';
import { pathsAlong } from './routes.js';

/** What sort of function a call graph's node is, such as `prim` for a TIR PrimFunc. */
export type FunctionKind = 'relax' | 'prim' | 'extern' | 'local' | 'other' | 'relay' | 'mlir';

export const enum Question {
  Groups,
  Cycles,
  Edges,
}

/** Four numbers an edge: caller, callee, 1 for a reference, and route. */
export type PackedEdges = readonly number[];

/** Functions are given by number. Only what the question asks for is there. */
interface Report {
  readonly groups: number[][];
  readonly cycles: { edges: PackedEdges; shortest: boolean }[];
  readonly edges: PackedEdges;
}

export interface Answer extends Report {
  readonly names: readonly string[];
  kindOf(index: number): FunctionKind;
  pathOf(route: number): Path;
}

interface Scope {
  readonly primFuncs: boolean;
  readonly locals: boolean;
}

function askOfModule(module: Node, question: Question, { primFuncs, locals }: Scope): Answer {
  const rt = runtime();
  const { kinds, routes, ...report } = withEncoder([module], (encoder) =>
    rt.json<Report & { names: string[]; kinds: FunctionKind[]; routes: number[] }>(
      rt.core.analyzeModuleCalls(encoder.encode(module), question, primFuncs, locals),
    ),
  );
  return {
    ...report,
    kindOf: (index) => kinds[index],
    pathOf: pathsAlong(module, routes),
  };
}

function calleePath(caller: string, position: number, callee: string): Path {
  return new Path(
    [
      { kind: 'mapItem', key: caller },
      { kind: 'arrayItem', key: position },
    ],
    callee,
  );
}

function askOfAdjacency(adjacency: object, question: Question): Answer {
  const slots: readonly unknown[] = slotsOf(adjacency);
  const names: string[] = [];
  const indexOf = new Map<unknown, number>();
  for (let i = 0; i < slots.length; i += 2) {
    const name = slots[i];
    if (typeof name !== 'string') throw badArgument("a function's name", 'a string', name);
    indexOf.set(name, names.push(name) - 1);
  }

  const ends: number[] = [];
  const firstEdges = names.map((name, caller) => {
    const firstEdge = ends.length / 2;
    const callees = slots[2 * caller + 1];
    if (!Array.isArray(callees) && Object.prototype.toString.call(callees) !== '[object Set]') {
      throw badArgument(`the callees of ${quote(name)}`, 'an array of names', callees);
    }
    for (const callee of callees as Iterable<unknown>) {
      if (typeof callee !== 'string') {
        throw badArgument(`a callee of ${quote(name)}`, 'a string', callee);
      }
      const index = indexOf.get(callee);
      if (index === undefined) {
        throw new IrlensError(
          'undefined-function',
          `function ${quote(name)} refers to ${quote(callee)}, which is not defined`,
          { path: calleePath(name, ends.length / 2 - firstEdge, callee) },
        );
      }
      ends.push(caller, index);
    }
    return firstEdge;
  });

  const rt = runtime();
  const report = withEncoder([ends], (encoder) =>
    rt.json<Report>(rt.core.analyzeAdjacency(names.length, encoder.encode(ends), question)),
  );
  const pathOf = (edge: number): Path => {
    const caller = ends[2 * edge];
    return calleePath(names[caller], edge - firstEdges[caller], names[ends[2 * edge + 1]]);
  };
  return { ...report, names, kindOf: () => 'other', pathOf };
}

export function ask(program: unknown, question: Question, scope: Scope): Answer {
  const expected = 'an IRModule, or a map from names to arrays of names';
  if (isNode(program)) {
    if (isModule(program)) {
      return askOfModule(program, question, scope);
    }
    throw notAModule(program, expected);
  }
  const tag = typeof program === 'object' && program !== null ? findTag(program) : undefined;
  if (tag === undefined || !isMapping(tag)) throw badArgument('the program', expected, program);
  return askOfAdjacency(program as object, question);
}
