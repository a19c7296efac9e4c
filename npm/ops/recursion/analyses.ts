import { checkedSwitch, checkOptionNames } from '../../base/arguments.js';
import type { Path } from '../../base/path.js';
import type { Value } from '../../base/value.js';
import { type Answer, ask, type FunctionKind, type PackedEdges, Question } from './core.js';

type Callees = readonly string[] | ReadonlySet<string>;

/** Each function's name, with the names that it calls. */
export type Adjacency = Readonly<Record<string, Callees>> | ReadonlyMap<string, Callees>;

/** Which functions the call graph and the search for recursion take in. */
export interface RecursionOptions {
  /** Adds what TVM leaves out: cycles through PrimFuncs, and local functions. */
  all?: boolean;
}

/** One mention of the function `to` in the body of `from`. */
export interface CallEdge {
  readonly from: string;
  readonly to: string;
  readonly kind: 'call' | 'reference';
  /** From the root to the variable that names `to`. */
  readonly path: Path;
}

/** The functions of a program, and the calls and references between them. */
export interface CallGraph {
  readonly functions: { readonly name: string; readonly kind: FunctionKind }[];
  readonly edges: CallEdge[];
}

/** Functions that reach each other through calls, with one cycle among them. */
export interface RecursionGroup {
  readonly functions: string[];
  /** Each edge starts where the one before it ends. */
  readonly cycle: CallEdge[];
  /** False when the group is too large to rule out a shorter cycle in linear time. */
  readonly shortest: boolean;
}

function wantsAll(options: RecursionOptions | null | undefined): boolean {
  if (options === undefined || options === null) return false;
  checkOptionNames(options, ['all']);
  return checkedSwitch('all', options.all);
}

function unpack(answer: Answer, packed: PackedEdges): CallEdge[] {
  const edges: CallEdge[] = [];
  for (let i = 0; i < packed.length; i += 4) {
    edges.push({
      from: answer.names[packed[i]],
      to: answer.names[packed[i + 1]],
      kind: packed[i + 2] === 0 ? 'call' : 'reference',
      path: answer.pathOf(packed[i + 3]),
    });
  }
  return edges;
}

const namedGroups = ({ groups, names }: Answer): string[][] =>
  groups.map((group) => group.map((index) => names[index]).sort());

const byFirstName = ([a]: string[], [b]: string[]): number => Number(a > b) - Number(a < b);

/** Every function, and an edge for each mention of one. `all` adds local functions. */
export function callGraph(program: Value | Adjacency, options?: RecursionOptions): CallGraph {
  const answer = ask(program, Question.Edges, { primFuncs: true, locals: wantsAll(options) });
  return {
    functions: answer.names.map((name, index) => ({ name, kind: answer.kindOf(index) })),
    edges: unpack(answer, answer.edges),
  };
}

/** The groups of functions that reach themselves through each other, sorted. */
export function detectRecursion(
  program: Value | Adjacency,
  options?: RecursionOptions,
): string[][] {
  const all = wantsAll(options);
  const answer = ask(program, Question.Groups, { primFuncs: all, locals: all });
  return namedGroups(answer).sort(byFirstName);
}

/** The groups of `detectRecursion`, each with one of its shortest cycles. */
export function recursionCycles(
  program: Value | Adjacency,
  options?: RecursionOptions,
): RecursionGroup[] {
  const all = wantsAll(options);
  const answer = ask(program, Question.Cycles, { primFuncs: all, locals: all });
  return namedGroups(answer)
    .map((functions, index) => {
      const { edges, shortest } = answer.cycles[index];
      return { functions, cycle: unpack(answer, edges), shortest };
    })
    .sort((a, b) => byFirstName(a.functions, b.functions));
}
