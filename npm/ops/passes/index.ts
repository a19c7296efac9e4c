export { passStages, type Stage } from './stages.js';
export { type TraceOptions, tracePasses } from './trace.js';
export type {
  FunctionChange,
  FunctionHistory,
  PassRewrite,
  PassStep,
  PassTrace,
  UnreadableFile,
} from './types.js';
export { compareTraces, type CompareTracesOptions } from './two-runs/compare.js';
export type {
  ComparedStep,
  Divergence,
  FunctionDivergence,
  TraceComparison,
  TraceSource,
} from './two-runs/types.js';
