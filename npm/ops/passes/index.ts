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
