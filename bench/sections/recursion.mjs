import { detectRecursion, recursionCycles } from 'irlens';
import { timeCall } from '../measure.mjs';

/** @param {number} size */
const namesUpTo = (size) => Array.from({ length: size }, (_, index) => `f${index}`);

/** @param {number} size */
function ring(size) {
  const names = namesUpTo(size);
  return new Map(names.map((name, index) => [name, [names[(index + 1) % size]]]));
}

/** @param {number} size */
function complete(size) {
  const names = namesUpTo(size);
  return new Map(names.map((name) => [name, names.filter((other) => other !== name)]));
}

/**
 * A Markdown table with no baseline, since TVM does not finish these.
 * @param {{repetitions: number}} workload
 */
export function recursionTable(workload) {
  const rows = Object.entries({
    'ring of 50,000': ring(50_000),
    'ring of 500,000': ring(500_000),
    'complete graph of 16': complete(16),
  }).map(([label, calls]) => {
    const timings = [
      () => detectRecursion(calls)[0].length,
      () => recursionCycles(calls)[0].functions.length,
    ].map((call) => timeCall(workload, () => call));
    if (timings.some(({ result }) => result !== calls.size)) {
      throw new Error(`the ${label} is not found to be one group`);
    }
    return `| ${label} | ${timings.map(({ milliseconds }) => milliseconds.toFixed(2)).join(' | ')} |`;
  });
  const heading = '| call graph | detectRecursion (ms) | recursionCycles (ms) |';
  return [heading, '|---|--:|--:|', ...rows].join('\n');
}
