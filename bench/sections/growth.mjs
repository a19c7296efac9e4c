import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../scripts/lib/paths.mjs';
import { CASES } from '../growth-cases.mjs';
import { median } from '../measure.mjs';

const MOST_RUNS = 3;

/** @type {(name: string, scale: number, runs: number) => Record<'loads' | 'job' | 'peakBytes', number>} */
function costOf(name, scale, runs) {
  const folder = mkdtempSync(join(tmpdir(), 'irlens-bench-'));
  try {
    const texts = CASES[name].texts(scale);
    const files = texts.map((_, i) => join(folder, String(i)));
    files.forEach((file, i) => writeFileSync(file, texts[i]));
    const args = [join(root, 'bench/growth-run.mjs'), name, ...files];
    /** @type {Record<string, number>[]} */
    const costs = Array.from({ length: runs }, () =>
      JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })),
    );
    /** @param {string} key */
    const middle = (key) => median(costs.map((cost) => cost[key]));
    return { loads: middle('loads'), job: middle('job'), peakBytes: middle('peakBytes') };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * A Markdown table of how each hard case grows, loads included, when it is ten times as large.
 * @param {{repetitions: number}} workload
 */
export function growthTable({ repetitions }) {
  const rows = Object.keys(CASES).map((name) => {
    const [small, large] = [1, 10].map((scale) =>
      costOf(name, scale, Math.min(repetitions, MOST_RUNS)),
    );
    const [short, long] = [small, large].map(({ loads, job }) => loads + job);
    const cells = [
      ...[short, long].map((milliseconds) => milliseconds.toFixed(0)),
      (long / short).toFixed(1),
      (large.job / large.loads).toFixed(1),
      (large.peakBytes / 1e6).toFixed(0),
      (large.peakBytes / small.peakBytes).toFixed(1),
    ];
    return `| ${name} | ${cells.join(' | ')} |`;
  });
  return [
    '| job | as named (ms) | ten times (ms) | ratio | job / loads | peak (MB) | ratio |',
    '|---|--:|--:|--:|--:|--:|--:|',
    ...rows,
  ].join('\n');
}
