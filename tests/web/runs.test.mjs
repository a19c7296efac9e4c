// The Passes view on folders and logs that the page is given, and on two runs.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { startExplore } from '../../scripts/lib/explore-command.mjs';
import { assertAccessible, inProject, openExplorer, paste, settled } from './explorer.mjs';
import { launchBrowser, openPage } from './harness.mjs';

const browser = await launchBrowser();
const DUMPS = inProject('examples/hunt/dumps');
const openNames = (page) => page.locator('.file-chip .file-name').allTextContents();

function newFolder(t, name) {
  const root = mkdtempSync(join(tmpdir(), 'irlens-runs-'));
  t.after(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, name));
  return join(root, name);
}

async function choose(page, button, path) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: button, exact: true }).click();
  await (await chooser).setFiles(path);
}

test('Back and a reload return to the pair of stages that was open', async (t) => {
  const { url, stop } = await startExplore([DUMPS]);
  t.after(stop);
  const { page, faults } = await openPage(t, browser, url);
  await page.getByRole('gridcell', { name: /^matmul1, TileLoops/ }).click();
  await settled(page);
  const first = await page.locator('.diff-reason').textContent();
  await page.getByRole('link', { name: 'Passes' }).click();
  await page.getByRole('gridcell', { name: /^main, LegalizeOps/ }).click();
  await page.getByRole('button', { name: 'Close 0000_LegalizeOps_before.json' }).waitFor();
  await page.goBack();
  await page.goBack();
  for (const reloads of [false, true]) {
    if (reloads) await page.reload();
    await page.locator('.code-title').getByText('matmul1').waitFor();
    assert.equal(await page.locator('.diff-reason').textContent(), first);
    assert.deepEqual(await openNames(page), ['0001_LegalizeOps.json', '0002_TileLoops.json']);
  }
  assert.deepEqual(faults, []);
});

test('two runs are marked where they diverge, and that cell opens the diff', async (t) => {
  const good = newFolder(t, 'good');
  cpSync(DUMPS, good, { recursive: true });
  for (const name of ['0002_TileLoops.json', '0003_ToNonDataflow.json']) {
    cpSync(inProject('examples/hunt/good.json'), join(good, name));
  }
  const { url, stop } = await startExplore([good, DUMPS]);
  t.after(stop);
  const served = await openPage(t, browser, url);
  await served.page.getByText('The runs diverge at TileLoops, in matmul1.').waitFor();
  await served.page.close();

  const { page, faults } = await openExplorer(t, browser);
  await choose(page, 'Choose a folder…', good);
  await page.getByLabel('Pair free variables').waitFor();
  await choose(page, 'a folder…', DUMPS);
  await page.getByRole('gridcell', { name: 'matmul1, ToNonDataflow: still differs' }).waitFor();
  await assertAccessible(page);
  await page.getByRole('gridcell', { name: 'matmul1, TileLoops: diverges' }).click();
  await page.locator('.is-removed', { hasText: 'T.where' }).waitFor();
  assert.deepEqual(await openNames(page), [
    'good/0002_TileLoops.json',
    'dumps/0002_TileLoops.json',
  ]);
  assert.deepEqual(faults, []);
});

test('a folder without dumps closes nothing, and a database folder opens its workloads', async (t) => {
  const [other, database] = [newFolder(t, 'photos'), newFolder(t, 'db')];
  writeFileSync(join(other, 'cat.png'), '');
  cpSync(
    inProject('examples/dumps/database_workload.json'),
    join(database, 'database_workload.json'),
  );
  writeFileSync(join(database, 'database_tuning_record.json'), '');
  const { page } = await openExplorer(t, browser);
  await choose(page, 'Choose a folder…', DUMPS);
  await page.getByRole('grid').waitFor();
  await choose(page, 'Choose a folder…', other);
  await page.getByText('photos holds no dumps').waitFor();
  assert.equal(await page.getByRole('grid').count(), 1);
  await choose(page, 'Choose a folder…', database);
  await page.getByRole('heading', { name: '2 workloads' }).waitFor();
});

test('a pasted MLIR log is a grid whose cells open', async (t) => {
  const { page, faults } = await openExplorer(t, browser);
  await paste(page, String(gunzipSync(readFileSync(inProject('examples/mlir/aligned.log.gz')))));
  await page.locator('.passes-cell[data-kind=changed]').first().click();
  await page.locator('.code-row:is(.is-added, .is-removed)').first().waitFor();
  assert.deepEqual(faults, []);
});
