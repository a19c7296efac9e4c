import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertAccessible, example, openExplorer } from './explorer.mjs';
import { launchBrowser } from './harness.mjs';

const browser = await launchBrowser();
const recursive = example('recursive.json');
const renamed = (file, from, to) => ({
  name: 'renamed.json',
  text: file.text.replaceAll(JSON.stringify(from), JSON.stringify(to)),
});

test('one file opens on its call graph, where an edge leads to its call site', async (t) => {
  const { page, faults } = await openExplorer(t, browser, { files: [recursive] });
  await page.getByRole('button', { name: 'even calls odd', exact: true }).press('Enter');
  assert.match(await page.locator('.cg-site mark').textContent(), /^(cls\.)?odd$/);
  assert.match(await page.locator('.cg-groups').textContent(), /even, odd/);
  assert.equal(await page.locator('.cg-group').count(), await page.locator('.cg-chip').count());
  await assertAccessible(page);

  const transform = () => page.locator('.cg-canvas > g').getAttribute('transform');
  await page.locator('.cg-canvas').press('0');
  const fitted = await transform();
  for (const key of ['+', 'ArrowLeft']) {
    await page.keyboard.press(key);
    assert.notEqual(await transform(), fitted);
    await page.keyboard.press('0');
    assert.equal(await transform(), fitted);
  }

  await page.goBack();
  await page.locator('.cg-details').waitFor({ state: 'detached' });
  assert.deepEqual(faults, []);
});

test('markup in a name stays text in the page and in the exported SVG', async (t) => {
  const name = '</text><image href="x"/>&';
  const files = [renamed(recursive, 'odd', `${name}\u0001`)];
  const { page, faults } = await openExplorer(t, browser, { files });
  await page.locator('.cg-name', { hasText: name }).waitFor();
  assert.equal(await page.locator('image, img').count(), 0);

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export SVG' }).click();
  const svg = readFileSync(await (await download).path(), 'utf8');
  const parsed = await page.evaluate((text) => {
    const file = new globalThis.DOMParser().parseFromString(text, 'image/svg+xml');
    return {
      strays: file.querySelectorAll('parsererror, image, text:not([fill])').length,
      texts: [...file.querySelectorAll('text')].map(({ textContent }) => textContent),
    };
  }, svg);
  assert.equal(parsed.strays, 0);
  assert.ok(parsed.texts.includes(`${name}\ufffd`));
  assert.deepEqual(faults, []);
});

test('with two files a changed function is marked, and links to its diff', async (t) => {
  const files = [example('before.json'), example('after.json')];
  const { page } = await openExplorer(t, browser, { files, hash: '#view=graph' });
  await page.locator('.cg-node', { hasText: '~ changed' }).click();
  assert.match(
    await page.getByRole('link', { name: 'Show diff' }).getAttribute('href'),
    /^#view=diff&function=\w+$/,
  );
  await assertAccessible(page);
});

test('a renamed function is drawn once, with its edges', async (t) => {
  const files = [recursive, renamed(recursive, 'odd', 'uneven')];
  const { page } = await openExplorer(t, browser, { files, hash: '#view=graph' });
  await page.getByRole('button', { name: 'uneven, Relax, renamed', exact: true }).waitFor();
  assert.equal(await page.locator('.cg-canvas :is(.cg-added, .cg-removed)').count(), 0);
});

test('kernels of one family collapse into a stack that can be expanded', async (t) => {
  const files = [renamed(renamed(example('before.json'), 'dense', 'k1'), 'leaky_relu', 'k2')];
  const { page } = await openExplorer(t, browser, { files, hash: '#view=graph&leaves=collapsed' });
  await page.getByRole('button', { name: 'k*, expand 2 kernels' }).click();
  await page.locator('.cg-name', { hasText: 'k2' }).waitFor();
});
