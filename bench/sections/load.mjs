import { load } from 'irlens';
import { timeIrlens, timeTvm } from '../measure.mjs';

/** @type {import('../measure.mjs').Section} */
export function measureLoad(workload) {
  const tvm = timeTvm(workload, 'load');
  const irlens = timeIrlens(workload, () => () => load(workload.dump.bytes));
  return [{ operation: 'load', tvm, irlens }];
}
