import type { Value } from '../base/value.js';
import {
  type Adjacency,
  callGraph,
  detectRecursion,
  type RecursionOptions,
} from '../ops/recursion/analyses.js';
import type { FunctionKind } from '../ops/recursion/core.js';

const SHAPES: Readonly<Record<FunctionKind, string>> = {
  relax: 'ellipse',
  relay: 'ellipse',
  prim: 'box',
  extern: 'component',
  local: 'hexagon',
  other: 'ellipse',
  mlir: 'ellipse',
};

/** Graphviz refuses very long strings and very wide nodes. */
const LONGEST_LABEL = 200;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufffe\uffff]/gu;

/** Graphviz reads backslash escapes and HTML entities even in a quoted label. */
function label(name: string): string {
  const shown = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL)}…` : name;
  const escaped = shown
    .replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(/["\\]/g, '\\$&')
    .replaceAll('&', '&amp;');
  return `"${escaped}"`;
}

/** The call graph in Graphviz's DOT language, with recursion in red and references dashed. */
export function callGraphDot(program: Value | Adjacency, options?: RecursionOptions): string {
  const { functions, edges } = callGraph(program, options);
  const groupOf = new Map(
    detectRecursion(program, options).flatMap((group) => group.map((name) => [name, group])),
  );
  const ids = new Map(functions.map(({ name }, index) => [name, `f${index}`]));

  const nodes = functions.map(({ name, kind }, index) => {
    const color = groupOf.has(name) ? 'red' : 'black';
    return `  f${index} [label=${label(name)}, shape=${SHAPES[kind]}, color=${color}];`;
  });
  const arrows = edges.map(({ from, to, kind }) => {
    const color = groupOf.has(from) && groupOf.get(from) === groupOf.get(to) ? 'red' : 'black';
    const style = kind === 'call' ? 'solid' : 'dashed';
    return `  ${ids.get(from)} -> ${ids.get(to)} [style=${style}, color=${color}];`;
  });
  return ['digraph calls {', ...nodes, ...new Set(arrows), '}', ''].join('\n');
}
