import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, example, MARKUP, openExplorer, withMarkup } from './explorer.mjs';
import { launchBrowser } from './harness.mjs';

const browser = await launchBrowser();

test('a change is marked on both sides, and a variable lights its partner', async (t) => {
  const files = ['before.json', 'after.json'].map(example).map(withMarkup);
  const { page, faults } = await openExplorer(t, browser, { files });
  await page.locator('.is-added mark').getByText('0.25').waitFor();
  assert.equal(await page.locator('.is-removed mark').count(), 1);
  assert.equal(await page.locator('.code-title').textContent(), MARKUP);
  assert.equal(await page.locator('#injected').count(), 0);
  await assertAccessible(page);
  await page.locator('.is-removed .token-variable').first().hover();
  await page.getByLabel('Right text').locator('.is-added .is-lit').waitFor();
  await page.keyboard.press('n');
  await page.waitForURL(/change=\d/);
  assert.deepEqual(faults, []);
});

test('files that differ only in the names of variables are equal', async (t) => {
  const files = ['before.json', 'renamed.json'].map(example);
  const { page } = await openExplorer(t, browser, { files });
  assert.equal(await page.locator('.diff-equal h2').textContent(), 'Structurally equal');
});
