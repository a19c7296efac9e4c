import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { functions, load, save } from 'irlens';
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
    /^#view=diff&left=before.json&right=after.json&function=leaky_relu&/,
  );
  await assertAccessible(page);
});

test('a renamed function is drawn once, with its edges', async (t) => {
  const files = [recursive, renamed(recursive, 'odd', 'uneven')];
  const { page } = await openExplorer(t, browser, { files, hash: '#view=graph' });
  await page
    .getByRole('button', { name: 'uneven, Relax, was odd, renamed', exact: true })
    .waitFor();
  assert.equal(await page.locator('.cg-canvas :is(.cg-added, .cg-removed)').count(), 0);
});

test('kernels of one family collapse into a stack that can be expanded', async (t) => {
  const files = [renamed(renamed(example('before.json'), 'dense', 'k1'), 'leaky_relu', 'k2')];
  const { page } = await openExplorer(t, browser, { files, hash: '#view=graph&leaves=collapsed' });
  await page.getByRole('button', { name: 'k*, expand 2 kernels' }).click();
  await page.locator('.cg-name', { hasText: 'k2' }).waitFor();
});

const relax = (name, body) =>
  `    @R.function\n    def ${name}(x: R.Tensor((4,), "float32")):\n${body.map((line) => `        ${line}\n`).join('')}`;
const kernel = (name, value) =>
  `    @T.prim_func\n    def ${name}(A: T.Buffer((4,), "int32")):\n        A[0] = ${value}\n`;
const moduleOf = (name, ...members) => ({
  name,
  text: `@I.ir_module\nclass Module:\n${members.join('\n')}`,
});

test('a function that takes over the name of a renamed one is the added one', async (t) => {
  const body = ['a = R.exp(x)', 'b = R.add(a, x)', 'c = R.multiply(b, a)', 'return c'];
  const files = [
    moduleOf('a.py', relax('f', body)),
    moduleOf('b.py', relax('g', body), kernel('f', 1)),
  ];
  const { page } = await openExplorer(t, browser, { files, hash: '#view=graph' });
  await page.getByRole('button', { name: 'g, Relax, was f, renamed' }).waitFor();
  await page.getByRole('button', { name: 'f, kernel, added' }).waitFor();
});

test('an undefined callee is drawn as such, beside the rest', async (t) => {
  const whole = load(example('before.json').text);
  const kept = [...whole.functions].filter(
    ([, member]) => member !== functions(whole).get('dense'),
  );
  for (const file of [
    { name: 'a.json', text: save(whole.with({ functions: new Map(kept) })) },
    moduleOf('a.py', relax('main', ['y = Module.dense(x)', 'return y']), kernel('leaky_relu', 1)),
  ]) {
    const { page } = await openExplorer(t, browser, { files: [file] });
    await page.getByRole('button', { name: 'dense, not defined' }).waitFor();
    await page
      .getByRole('button', { name: /^main (calls|refers to) dense/ })
      .waitFor({ state: 'attached' });
    assert.equal(await page.locator('.cg-node').count(), 3);
  }
});

test('a wide level is laid out in rows, and a chosen kernel is kept and zoomed to', async (t) => {
  const names = Array.from({ length: 200 }, (_, i) => `k${i}`);
  const main = relax('main', [...names.map((name) => `Module.${name}(x)`), 'return x']);
  const files = [moduleOf('a.py', main, ...names.map(kernel))];
  const { page } = await openExplorer(t, browser, { files });
  const choose = (name) => page.locator(`.cg-functions button[title=${name}]`).click();
  await choose('k150');
  await page.getByRole('button', { name: 'k*, expand 200 kernels' }).click();
  await page.getByRole('button', { name: 'k150, kernel', pressed: true }).waitFor();

  await page.getByRole('button', { name: 'Fit' }).click();
  const { width, height } = await page.locator('.cg-canvas > g').boundingBox();
  assert.ok(width > height && height > width / 4);
  await choose('k77');
  const chosen = page.getByRole('button', { name: 'k77, kernel', pressed: true });
  assert.ok((await chosen.boundingBox()).height > 25);

  await page.locator('.cg-canvas').press('Tab');
  assert.equal(await page.locator(':focus').getAttribute('data-type'), 'item');
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export SVG' }).click();
  assert.match(readFileSync(await (await download).path(), 'utf8'), /<g[^>]* opacity="0.35"/);
});
