// How soon the explorer shows the first change, beside the CLI, and how long the page stalls.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { saveBytes } from 'irlens';
import { startChromium } from '../../scripts/lib/browsers.mjs';
import { CLI, startExplore } from '../../scripts/lib/explore-command.mjs';
import { median, timeCall } from '../measure.mjs';
import { editedDump } from './diff.mjs';

/** Differing tokens in the diff's TVMScript. */
const FIRST_CHANGE = 'main[data-view=diff] mark';

/** Runs in the page, before its own script. */
function watchStalls() {
  let [last, longest] = [performance.now(), 0];
  setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 4);
  Object.assign(globalThis, { longestStall: () => longest });
}

/**
 * @param {import('playwright-core').Browser} browser
 * @param {string[]} files
 */
async function timeExplorer(browser, files) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(watchStalls);
  const start = performance.now();
  const { url, stop } = await startExplore(files);
  try {
    await page.goto(url);
    await page.waitForFunction((selector) => document.querySelector(selector), FIRST_CHANGE, {
      timeout: 300_000,
    });
    const milliseconds = performance.now() - start;
    // Work that follows the first change counts towards the stall too.
    await page.waitForTimeout(500);
    return { milliseconds, stall: Number(await page.evaluate('longestStall()')) };
  } finally {
    stop();
    await page.close();
  }
}

/**
 * @param {import('../measure.mjs').Workload} workload
 * @returns {Promise<import('../measure.mjs').Row[]>}
 */
export async function measureExplorer(workload) {
  const browser = await startChromium();
  const folder = mkdtempSync(join(tmpdir(), 'irlens-bench-'));
  try {
    const files = ['before.json', 'after.json'].map((name) => join(folder, name));
    writeFileSync(files[0], workload.dump.bytes);
    writeFileSync(files[1], saveBytes(editedDump(workload.dump.bytes, 'few')));
    const baseline = timeCall(workload, () => () => {
      const { status, stderr } = spawnSync(process.execPath, [CLI, 'diff', ...files]);
      if (status !== 1) throw new Error(`irlens diff ended with status ${status}: ${stderr}`);
    });

    await timeExplorer(browser, files);
    const runs = [];
    for (let i = 0; i < workload.repetitions; i++) runs.push(await timeExplorer(browser, files));
    const milliseconds = median(runs.map((run) => run.milliseconds));
    const stall = Math.max(...runs.map((run) => run.stall));
    return [
      {
        operation: 'explorer, first change shown',
        baseline,
        irlens: { milliseconds, result: undefined },
        note:
          `${(milliseconds / baseline.milliseconds).toFixed(2)} times the CLI's time; ` +
          `the longest main-thread stall was ${stall.toFixed(0)} ms.`,
      },
    ];
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
