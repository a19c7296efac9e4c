export {
  type DatabaseDiff,
  type DatabaseView,
  diff,
  diffView,
  explain,
  type ExplainedView,
  type WorkloadPair,
} from './diff.js';
export {
  isDatabase,
  labelWorkloads,
  repeatedWorkloads,
  type Workload,
  type WorkloadLabel,
} from './workloads.js';
