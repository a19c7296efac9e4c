export {
  type Adjacency,
  type CallEdge,
  callGraph,
  type CallGraph,
  detectRecursion,
  recursionCycles,
  type RecursionGroup,
  type RecursionOptions,
} from './analyses.js';
export type { FunctionKind } from './core.js';
