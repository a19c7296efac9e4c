// Hash-consing a chain, in which every key holds all the keys before it.
import { defineNode, StructuralMap } from 'irlens';
import { timeCall } from '../measure.mjs';

const LENGTHS = [1_000, 10_000, 100_000];

const Var = defineNode('bench.Var', { kind: 'var', fields: { name: 'ignore' } });
const Add = defineNode('bench.Add', { fields: { a: 'use', b: 'use' } });

/**
 * Builds the chain twice, so that each key is first added and then found.
 * @param {number} length
 */
function internChain(length) {
  const table = new StructuralMap();
  const x = new Var({ name: 'x' });
  for (let round = 0; round < 2; round++) {
    /** @type {unknown} */
    let last = x;
    for (let i = 0; i < length; i++) {
      const node = new Add({ a: last, b: x });
      last = table.get(node);
      if (last === undefined) table.set(node, (last = node));
    }
  }
  if (table.size !== length) throw new Error(`${length} nodes became ${table.size} keys`);
}

/** @param {{repetitions: number}} workload */
export function internTable(workload) {
  internChain(LENGTHS[1]);
  const times = LENGTHS.map(
    (length) => timeCall(workload, () => () => internChain(length)).milliseconds,
  );
  const rows = LENGTHS.map((length, i) => {
    const ratio = i === 0 ? '' : (times[i] / times[i - 1]).toFixed(1);
    return `| ${length.toLocaleString('en')} | ${times[i].toFixed(2)} | ${ratio} |`;
  });
  return ['| nodes | interning (ms) | against the row above |', '|--:|--:|--:|', ...rows].join(
    '\n',
  );
}
