import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CLI } from '../../scripts/lib/explore-command.mjs';
import { runWithTvm } from '../../scripts/tvm-env.mjs';
import { RELEASE } from '../dump.mjs';
import { timeCommand } from '../measure.mjs';

/**
 * `irlens passes` on two runs, beside the same command on the first alone.
 * @param {{repetitions: number}} workload
 * @returns {import('../measure.mjs').Row[]}
 */
export function measurePasses({ repetitions }) {
  const folder = mkdtempSync(join(tmpdir(), 'irlens-bench-'));
  /** @param {string[]} runs */
  const time = (...runs) => {
    const paths = runs.map((run) => join(folder, run));
    const timing = timeCommand(repetitions, [process.execPath, CLI, 'passes', ...paths]);
    if (timing.result !== 1)
      throw new Error(`passes ${runs.join(' ')} ended with ${timing.result}`);
    return timing;
  };
  try {
    runWithTvm(RELEASE, 'bench/make_runs.py', [folder]);
    const baseline = time('good');
    const cases = {
      'two runs, one lacks a pass': 'lacking',
      'two runs, all sizes differ': 'resized',
    };
    return Object.entries(cases).map(([operation, other]) => {
      const irlens = time('good', other);
      const times = (irlens.milliseconds / baseline.milliseconds).toFixed(2);
      const memory = (irlens.peakBytes / baseline.peakBytes).toFixed(2);
      const note = `${times} times the time of one run, and ${memory} times its peak memory.`;
      return { operation, baseline, irlens, note };
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
