import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { CLI } from '../../scripts/lib/explore-command.mjs';
import { assertAccessible, openExplorer } from './explorer.mjs';
import { launchBrowser, openPage } from './harness.mjs';

const browser = await launchBrowser();
const KERNELS = 300;

function script(last) {
  const kernels = Array.from({ length: KERNELS }, (_, i) => {
    const body = `A[0] = ${i === KERNELS - 1 ? last : i}`;
    return `    @T.prim_func\n    def k${100 + i}(A: T.Buffer((4,), "int32")):\n        ${body}\n`;
  });
  return `@I.ir_module\nclass Module:\n${kernels.join('\n')}`;
}

function writeTrace(t) {
  const root = mkdtempSync(join(tmpdir(), 'irlens-passes-'));
  t.after(() => rmSync(root, { recursive: true }));
  const folder = join(root, 'dumps');
  mkdirSync(folder);
  const files = { '0_Import': script(1), '1_Idle': script(1), '2_Fold': script(4242), '3_Bad': '' };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, `${name}.py`), text);
  return { root, folder };
}

const CHANGED = { name: 'k399, Fold: 1 change' };

test('in an offline report, a cell opens its diff and Back returns to that cell', async (t) => {
  const { root, folder } = writeTrace(t);
  const report = join(root, 'trace.html');
  assert.equal(spawnSync(process.execPath, [CLI, 'passes', folder, '--html', report]).status, 2);
  const { page, faults } = await openPage(t, browser, pathToFileURL(report).href, {
    offline: true,
  });
  await page.getByText('1 file could not be read').waitFor();
  assert.deepEqual(await page.getByRole('columnheader').allTextContents(), ['Function', 'Fold']);
  assert.ok((await page.getByRole('row').count()) < KERNELS / 3);
  await assertAccessible(page);

  await page.getByRole('grid').press('Control+End');
  await page.getByRole('gridcell', { ...CHANGED, selected: true }).waitFor();
  await page.keyboard.press('Enter');
  await page.locator('main[data-view=diff]').getByText('4242').first().waitFor();
  await page.goBack();
  await page
    .locator(':focus')
    .getByRole('gridcell', { ...CHANGED, selected: true })
    .waitFor();
  assert.deepEqual(faults, []);
});

test('a picked folder opens as a grid, which can be filtered and show no-ops', async (t) => {
  const { page, faults } = await openExplorer(t, browser, { hash: '#view=passes' });
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose a folder…' }).click();
  await (await chooser).setFiles(writeTrace(t).folder);
  await page.getByLabel('Filter functions').fill('k399');
  await page.getByLabel('Show no-ops (1 hidden)').click();
  await page.getByRole('gridcell', { name: 'k399, Idle: unchanged' }).waitFor();
  await page.getByRole('gridcell', CHANGED).click();
  await page.getByRole('button', { name: 'Close 1_Idle.py' }).waitFor();
  assert.deepEqual(faults, []);
});

test('the report of two runs opens on their divergence, and says so', async (t) => {
  const [good, bad] = [writeTrace(t), writeTrace(t)];
  writeFileSync(join(bad.folder, '2_Fold.py'), script(3737));
  const report = join(good.root, 'runs.html');
  const args = [CLI, 'passes', good.folder, bad.folder, '--html', report];
  assert.equal(spawnSync(process.execPath, args).status, 1);
  const { page, faults } = await openPage(t, browser, pathToFileURL(report).href, {
    offline: true,
  });
  await page.locator('main[data-view=diff]').getByText('3737').first().waitFor();
  assert.match(await page.getByRole('note').textContent(), /diverge at Fold, in k399/);
  await assertAccessible(page);
  await page
    .getByRole('button', { name: /^Close / })
    .first()
    .click();
  await page.getByRole('note').waitFor({ state: 'detached' });
  assert.deepEqual(faults, []);
});

test("a log's report is a grid whose cells open", async (t) => {
  const { root } = writeTrace(t);
  const [log, report] = ['app.log', 'log.html'].map((name) => join(root, name));
  writeFileSync(log, `Print IR before: Fold\n${script(1)}\nPrint IR before: End\n${script(4242)}`);
  assert.equal(spawnSync(process.execPath, [CLI, 'passes', log, '--html', report]).status, 1);
  const { page, faults } = await openPage(t, browser, pathToFileURL(report).href);
  await page.getByText('End, did is unknown').waitFor();
  await page.getByLabel('Filter functions').fill('k399');
  await page.getByRole('gridcell', CHANGED).click();
  await page.locator('main[data-view=diff]').getByText('4242').first().waitFor();
  assert.deepEqual(faults, []);
});
