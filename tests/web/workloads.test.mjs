import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { assertAccessible, dropFiles, example, inProject, openExplorer } from './explorer.mjs';
import { launchBrowser, openPage } from './harness.mjs';

const browser = await launchBrowser();
const pathOf = (name) => inProject(`tests/fixtures/databases/${name}.json.gz`);
const database = (name) => ({ name, text: String(gunzipSync(readFileSync(pathOf(name)))) });
const [before, after] = ['before-0.27', 'after-0.27'].map(database);
const STATUSES = ['same', '1 change', 'removed', '3 changes', 'added'];

async function statusesOn(page) {
  await page.locator('[data-status]').first().waitFor();
  return page.locator('[data-status]').allTextContents();
}

test('a database lists its workloads, each opens, and any two are compared', async (t) => {
  const files = [{ name: 'twice', text: before.text.repeat(2) }];
  const { page, faults } = await openExplorer(t, browser, { files });
  await page.getByRole('heading', { name: '8 workloads' }).waitFor();
  assert.match(await page.getByRole('button', { name: /^#5/ }).textContent(), /line 6.*repeats #1/);
  await assertAccessible(page);

  await page.getByRole('button', { name: /^#2/ }).click();
  await page.getByLabel('Text of main').getByText('T_softmax_maxelem').first().waitFor();
  await page.goBack();
  for (const index of [0, 3]) await page.getByLabel(`Compare workload ${index}`).check();
  await page.getByRole('button', { name: 'Diff the two ticked' }).click();
  await page
    .locator('.diff-reason')
    .getByText(/8 vs int32 128/)
    .waitFor();
  assert.deepEqual(faults, []);
});

test('two databases are paired, and a changed pair opens on its diff', async (t) => {
  const { page, faults } = await openExplorer(t, browser, { files: [before, after] });
  assert.deepEqual(await statusesOn(page), STATUSES);
  await assertAccessible(page);
  await page.getByRole('button', { name: '1 change' }).click();
  await page
    .locator('.diff-reason')
    .getByText(/2\.0 vs float32 3\.0/)
    .waitFor();
  await page.getByRole('link', { name: 'Workloads' }).click();
  await page.getByRole('button', { name: '3 changes' }).click();
  await page
    .locator('.diff-reason')
    .getByText(/128 vs int32 256/)
    .waitFor();
  await page.goBack();
  assert.equal(await page.locator('tr[aria-current] [data-status]').textContent(), '3 changes');
  await page.goBack();
  await page
    .locator('.diff-reason')
    .getByText(/2\.0 vs float32 3\.0/)
    .waitFor();
  assert.deepEqual(faults, []);
});

test('a database that joins an open workload is compared with its whole database', async (t) => {
  const { page } = await openExplorer(t, browser, { files: [before] });
  await page.getByRole('button', { name: /^#1/ }).click();
  await page.getByLabel('Text of main').waitFor();
  await dropFiles(page, [after]);
  assert.deepEqual(await statusesOn(page), STATUSES);

  await dropFiles(page, [example('before.json'), example('after.json')]);
  await page.locator('.diff-reason').waitFor();
  assert.equal(await page.getByRole('link', { name: 'Workloads' }).count(), 0);
});

test('the report of two databases opens on their workloads', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'irlens-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const report = join(folder, 'report.html');
  const files = ['before-0.27', 'after-0.27'].map(pathOf);
  const args = ['diff', '--html', report, '--release', '0.27', ...files];
  assert.equal(spawnSync(process.execPath, [inProject('dist/cli.cjs'), ...args]).status, 1);
  const { page, faults } = await openPage(t, browser, pathToFileURL(report).href);
  assert.deepEqual(await statusesOn(page), STATUSES);
  assert.deepEqual(faults, []);
});
