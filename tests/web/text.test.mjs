import assert from 'node:assert/strict';
import { test } from 'node:test';
import { example, openExplorer } from './explorer.mjs';
import { launchBrowser } from './harness.mjs';

const browser = await launchBrowser();

const script = (name, factor) => `from tvm.script import ir as I, relax as R

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((4,), "float32")):
        return Module.scale(x)

    @R.function
    def scale(${name}: R.Tensor((4,), "float32")):
        y = R.multiply( ${name},  R.const(${factor}, 'float32'))  # my own words
        return y
`;

function give(page, how, text) {
  return page.evaluate(
    ([type, content]) => {
      const data = new DataTransfer();
      data.setData('text/plain', content);
      const Event = type === 'paste' ? globalThis.ClipboardEvent : globalThis.DragEvent;
      globalThis.dispatchEvent(new Event(type, { clipboardData: data, dataTransfer: data }));
    },
    [how, text],
  );
}

test('pasted and dropped text is shown as written, with its own line numbers', async (t) => {
  const { page, faults } = await openExplorer(t, browser);
  await give(page, 'paste', script('a', 2));
  await page.getByRole('button', { name: 'main calls scale', exact: true }).press('Enter');
  assert.match(
    await page
      .locator('.cg-details')
      .getByText(/^line /)
      .textContent(),
    /^line 7 /,
  );

  await give(page, 'drop', script('b', 3));
  const added = page.locator('.code-row.is-added');
  assert.match(await added.textContent(), /^11 \+ +y = R.multiply\( b, {2}R.*# my own words$/);
  assert.match(await page.locator('.diff-note').textContent(), /^Approximate/);
  await added.getByText('b', { exact: true }).hover();
  assert.equal(await page.locator('.is-removed .is-lit').textContent(), 'a');

  await added.locator('mark').click();
  await added.locator('.is-picked').waitFor();
  assert.deepEqual(await page.locator('.node-facts dt').allTextContents(), ['Path', 'Fingerprint']);
  assert.doesNotMatch(await page.locator('.node-panel').textContent(), /source|import/);

  await page.getByRole('link', { name: 'Functions' }).click();
  await page.getByRole('option', { name: 'scale' }).click();
  assert.match(await page.locator('.code-row', { hasText: 'my own' }).textContent(), /^11 /);
  assert.deepEqual(faults, []);
});

test('two releases are compared as text, whose tokens lead to its nodes', async (t) => {
  const files = ['before-0.26.json', 'after.json'].map(example);
  const { page, faults } = await openExplorer(t, browser, {
    files,
    hash: '#view=diff&function=leaky_relu',
  });
  await page.locator('.is-added mark').getByText('0.25').click();
  assert.match(await page.locator('.diff-note').textContent(), /^Approximate/);
  assert.match(await page.locator('.node-title').textContent(), /^script\..*0\.25/);
  await page.locator('.is-added .is-picked').first().waitFor();

  const loop = page.getByLabel('Right text').locator('.code-row', { hasText: 'T.grid' });
  await page.getByLabel('All lines').check();
  assert.deepEqual(await loop.locator('.is-definition').allTextContents(), ['i', 'j']);

  await page.getByRole('link', { name: 'Show in tree' }).click();
  assert.match(await page.getByRole('treeitem', { selected: true }).textContent(), /0\.25/);
  await page.getByRole('link', { name: 'Show in text' }).click();
  assert.match(await page.locator('.code-row:has(.is-picked)').textContent(), /0\.25/);
  assert.deepEqual(faults, []);
});
