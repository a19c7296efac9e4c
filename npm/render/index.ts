export { formatDiff } from './database.js';
export { workloadName, workloadTally } from './workload-names.js';
export type { FormatOptions } from './format-options.js';
export type { Layout } from './layout.js';
export { assertStructuralEqual, type MismatchExcerpts, mismatchExcerpts } from './mismatch.js';
export { callGraphDot } from './dot.js';
