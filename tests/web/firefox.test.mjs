// A smoke test in the machine's own Firefox.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { startFirefox } from '../../scripts/lib/browsers.mjs';
import { CLI, startExplore } from '../../scripts/lib/explore-command.mjs';
import { inProject } from './explorer.mjs';

const browser = await startFirefox();
after(() => browser.close());
const files = ['before', 'after'].map((name) => inProject(`examples/dumps/${name}.json`));

async function assertShowsDiff(t, url) {
  const page = await browser.newPage();
  t.after(() => page.close());
  page.setDefaultTimeout(120_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(String(error)));
  const textOf = async (selector) =>
    (await page.waitForSelector(selector)).evaluate((element) => element.textContent);
  await page.goto(url);
  assert.match(await textOf('.is-added mark'), /0\.25/);
  await page.click('nav a[href*="view=graph"]');
  assert.match(await textOf('.cg-node.cg-changed'), /leaky_relu/);
  assert.deepEqual(faults, []);
}

test('Firefox shows a served diff', async (t) => {
  const { url, stop } = await startExplore(files);
  t.after(stop);
  await assertShowsDiff(t, url);
});

test('Firefox shows a report from file://', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'irlens-firefox-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const report = join(folder, 'report.html');
  assert.equal(spawnSync(process.execPath, [CLI, 'diff', '--html', report, ...files]).status, 1);
  await assertShowsDiff(t, pathToFileURL(report).href);
});
