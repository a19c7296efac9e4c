import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, openExplorer } from './explorer.mjs';
import { launchBrowser } from './harness.mjs';

const browser = await launchBrowser();
const open = (t, params) => openExplorer(t, browser, { hash: `#view=stripes&${params}` });
const counts = (page) => page.locator('.st-counts td').allTextContents();

test('a config is drawn and counted, with and without the sliding window', async (t) => {
  const { page, faults } = await open(t, 'shape=4,4&extent=8,4&strides=2,4');
  await page.getByText('3 stripes of 1 shape').waitFor();
  assert.equal(await page.locator('.st-tile').count(), 3);
  assert.equal(await page.locator('#st-stripes').getAttribute('placeholder'), '3, 1 (derived)');

  await page.getByLabel('Sliding window').check();
  await page.getByText('3 stripes of 2 shapes').waitFor();
  assert.deepEqual(await counts(page), ['2×4', '2', '4×4', '1']);
  await assertAccessible(page);
  assert.deepEqual(faults, []);
});

test('an error is shown as text by the field that caused it', async (t) => {
  const { page } = await open(t, 'shape=4,4&extent=8,4');
  await page.locator('#st-offset').fill('1');
  await page.locator('#st-offset-note', { hasText: 'offset has 1 number' }).waitFor();
  await page.locator('#st-offset').fill('<img>');
  await page.locator('#st-offset-note', { hasText: '“<img>” is not a number' }).waitFor();
  assert.equal(await page.locator('[aria-invalid=true]').count(), 1);
});

test('a huge config is counted exactly and drawn in part, on any two axes', async (t) => {
  const { page } = await open(t, 'shape=1,1,1&extent=2000000000,2000000000,3');
  await page.getByText('12,000,000,000,000,000,000 stripes').waitFor();
  await page.getByLabel('Across').selectOption('2');
  await page.getByRole('img', { name: 'axis 0 and axis 2' }).waitFor();
  assert.equal(await page.locator('.st-tile').count(), 48 * 3);
});

test('a missing number is refused, and an axis of size 1 is not the one drawn', async (t) => {
  const { page } = await open(t, 'shape=1,4,4&extent=1,8,8');
  await page.getByRole('img', { name: 'axis 1 and axis 2' }).waitFor();
  await page.locator('#st-shape').fill('1,5,,5');
  await page.locator('#st-shape-note', { hasText: 'a number is missing' }).waitFor();
});
