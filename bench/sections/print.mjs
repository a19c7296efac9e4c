import { load, print } from 'irlens';
import { timeCall, timeTvm } from '../measure.mjs';

/** @type {import('../measure.mjs').Section} */
export function measurePrint(workload) {
  const tvm = timeTvm(workload, 'print');
  const irlens = timeCall(workload, () => {
    const value = load(workload.dump.bytes);
    return () => print(value).length;
  });
  return [{ operation: 'print', baseline: tvm, irlens }];
}
