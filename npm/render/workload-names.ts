// What reports call workloads.
import { counted } from '../base/terminal.js';
import type { WorkloadPair } from '../ops/database/diff.js';
import type { WorkloadLabel } from '../ops/database/workloads.js';

/**
 * "workload 3 (line 4)" or, for partners in two places, "workload 3 → 5 (line 4 → 6)".
 * @deprecated This is the CLI's wording. Read a label's `index` and `line` instead.
 */
export function workloadName(...labels: readonly (WorkloadLabel | null)[]): string {
  const both = (key: 'index' | 'line') =>
    [...new Set(labels.flatMap((label) => label?.[key] ?? []))].join(' → ');
  return `workload ${both('index')} (line ${both('line')})`;
}

/**
 * "13 workloads the same, 2 changed, 1 added".
 * @deprecated This is the CLI's wording. Count the pairs by `status` instead.
 */
export function workloadTally(pairs: readonly WorkloadPair[]): string {
  const count = (status: string) => pairs.filter((pair) => pair.status === status).length;
  const others = ['changed', 'added', 'removed'].filter((status) => count(status) > 0);
  return [
    `${counted(count('same'), 'workload')} the same`,
    ...others.map((status) => `${count(status)} ${status}`),
  ].join(', ');
}
