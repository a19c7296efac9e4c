// The Diff view on what real passes did; tests/fixtures/stages/make.py writes the dumps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { diffView, load } from 'irlens';
import { assertAccessible, openExplorer, settled, stage, visit } from './explorer.mjs';
import { launchBrowser } from './harness.mjs';

const browser = await launchBrowser();
const [legalized, fused, moved, scheduled, flat] = [
  '0_LegalizeOps',
  '1_FuseTIR',
  '2_Reschedule',
  '3_Dlight',
  '4_FlattenBuffer',
].map(stage);
/** So tall that every row is drawn. */
const viewport = { width: 1280, height: 4000 };
const viewOf = (files) => diffView(...files.map(({ text }) => load(text)));
const pane = (page, side) => page.getByLabel(side === 'lhs' ? 'Left text' : 'Right text');

/** Without indentation, and with each variable as its number, which its partner shares. */
function normalized(text, side, line) {
  const names = text.variables[side].filter((name) => name.line === line);
  return names
    .reduceRight(
      (all, { start, end, id }) => `${all.slice(0, start)}$${id}${all.slice(end)}`,
      text[side][line],
    )
    .trim();
}

test('no folded line differs, and no line that differs lacks its sign', async (t) => {
  let folded = 0;
  for (const files of [
    [legalized, fused],
    [fused, moved],
    [fused, scheduled],
    [scheduled, flat],
  ]) {
    const { page, faults } = await openExplorer(t, browser, { files, viewport });
    for (const pair of viewOf(files).functions.filter(({ changes }) => changes.length > 0)) {
      if (pair.changes.some(({ explicit }) => explicit)) continue;
      await visit(page, { function: pair.rhsName ?? pair.lhsName });
      const text = pair.text();
      const unsigned = [];
      for (const side of ['lhs', 'rhs']) {
        const gutters = await pane(page, side).locator('.code-gutter').allTextContents();
        const signed = gutters
          .filter((gutter) => /[^\d\s]/.test(gutter))
          .map((g) => parseInt(g) - 1);
        folded += text[side].length - gutters.length;
        const rest = [...text[side].keys()].filter((line) => !signed.includes(line));
        unsigned.push(rest.map((line) => normalized(text, side, line)).filter(Boolean));
      }
      assert.deepEqual(unsigned[0], unsigned[1], `${files[1].name}: ${pair.rhsName}`);
    }
    assert.deepEqual(faults, []);
    await page.close();
  }
  assert.ok(folded > 0);
});

test('the view opens on the rewrites, and a mark is on what its reason names', async (t) => {
  const files = [fused, scheduled];
  const { page } = await openExplorer(t, browser, { files, viewport });
  await settled(page);
  assert.deepEqual(
    await page.locator('.rewrite-title').allTextContents(),
    viewOf(files).rewrites.map(({ summary }) => summary.replaceAll('`', '')),
  );
  await page.getByLabel('Filter the changes').fill('is_scheduled ');
  assert.equal(await page.locator('.rewrite-title').count(), 1);
  for (const change of await page.locator('.change-row').all()) {
    await change.click();
    await settled(page);
    const marks = (await pane(page, 'rhs').locator('.is-current mark').allTextContents()).join();
    assert.match(marks, /tirx\.is_scheduled/);
    assert.doesNotMatch(marks, /noalias/);
  }
  assert.equal(await page.locator('.change-row').count(), 2);
  await page.locator('.change-heading.is-function').first().click();
  assert.equal(await page.locator('.change-row').count(), 1);
  await assertAccessible(page);
});

test('a variable lights its partner and nothing else', async (t) => {
  const { page } = await openExplorer(t, browser, { files: [fused, flat], viewport });
  await visit(page, { function: 'softmax', unfolded: 1 });
  await pane(page, 'lhs')
    .locator('.token-variable', { hasText: /^seq_len$/ })
    .first()
    .hover();
  await pane(page, 'rhs').locator('.is-lit').first().waitFor();
  assert.deepEqual([...new Set(await page.locator('.is-lit').allTextContents())], ['seq_len']);
});

test('a move is linked to where it went, and All lines keeps the change in sight', async (t) => {
  const { page } = await openExplorer(t, browser, {
    files: [fused, moved],
    viewport: { width: 1280, height: 480 },
  });
  await page.getByLabel('Filter the changes').fill('moved from');
  await page.locator('.change-row', { hasText: 'moved' }).first().click();
  await page.locator('.code-links .is-current').waitFor();
  await page.getByRole('button', { name: /^To line \d+/ }).waitFor();
  await page.getByLabel('All lines').check();
  await settled(page);
  const [row, box] = await Promise.all(
    [pane(page, 'lhs').locator('.is-current').first(), pane(page, 'lhs')].map((it) =>
      it.boundingBox(),
    ),
  );
  assert.ok(row.y >= box.y && row.y < box.y + box.height);
});

test('the selection and the options survive Back, another tab and a reload', async (t) => {
  const files = [fused, scheduled];
  const { page, faults } = await openExplorer(t, browser, { files });
  const chosen = async () => {
    await settled(page);
    return page.locator('.split-main > .toolbar h2, .diff-reason').allTextContents();
  };
  const first = await chosen();
  await page.getByLabel('Filter the changes').fill('softmax');
  await page.getByRole('button', { name: 'Previous' }).click();
  const last = await chosen();
  assert.notDeepEqual(last, first);

  // Two changes fewer, so the chosen one has another position.
  await page.getByLabel('Ignore attributes').fill('tirx.is_scheduled');
  await page.getByLabel('Ignore attributes').press('Enter');
  assert.deepEqual(await chosen(), last);
  await page.getByRole('link', { name: 'Functions' }).click();
  await page.reload();
  await page.getByText('1_FuseTIR.json and 3_Dlight.json').waitFor();
  await visit(page, {}, files.toReversed());
  await page.getByRole('link', { name: 'Diff' }).click();
  assert.deepEqual(await chosen(), last);
  assert.equal(await page.getByLabel('Ignore attributes').inputValue(), 'tirx.is_scheduled');

  for (let i = 0; i < 3; i++) await page.goBack();
  assert.deepEqual(await chosen(), last);
  assert.equal(await page.getByLabel('Ignore attributes').inputValue(), '');
  assert.deepEqual(faults, []);
});

test('search finds folded text, and a long line is copied whole', async (t) => {
  const long = `        A[0] = ${Array.from({ length: 400 }, (_, i) => `A[${i}]`).join(' + ')}`;
  const filler = Array.from({ length: 30 }, (_, i) => `        A[${i}] = ${7000 + i}\n`).join('');
  const files = [1, 2].map((n) => ({
    name: `${n}.py`,
    text: `@I.ir_module\nclass M:\n    @T.prim_func\n    def f(A: T.Buffer((400,), "int32")):\n${filler}${long} + ${n}\n`,
  }));
  const permissions = ['clipboard-read', 'clipboard-write'];
  const { page } = await openExplorer(t, browser, { files, permissions });
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await page.getByRole('button', { name: 'Copy right' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  assert.ok((await clipboard()).includes(`${long.trim()} + 2`));

  assert.equal(await page.getByText('7012').count(), 0);
  await page.getByLabel('Find in the code').fill('7012');
  await pane(page, 'lhs').locator('.is-current-hit').waitFor();
  await page.getByLabel('Find in the code').press('Enter');
  assert.equal(await pane(page, 'rhs').locator('.is-current-hit').textContent(), '7012');

  await pane(page, 'lhs').focus();
  await page.locator('.is-removed code').selectText();
  await page.keyboard.press('Control+c');
  assert.equal((await clipboard()).trim(), `${long.trim()} + 1`);
});

test('the call graph keeps a rename beside a change, and a removed call leads to its line', async (t) => {
  const { page } = await openExplorer(t, browser, { files: [legalized, fused] });
  await visit(page, { view: 'graph' });
  await page
    .getByRole('button', { name: 'fused_matmul_add, kernel, was matmul, changed' })
    .waitFor();
  await page.getByRole('button', { name: 'main refers to add, removed' }).press('Enter');
  await page.getByRole('link', { name: 'Show text' }).click();
  assert.match(await page.locator('.code-row:has(.is-picked)').textContent(), /cls\.add\b/);
  await page.keyboard.press('Escape');
  await page.locator('.node-panel').waitFor({ state: 'detached' });

  await page.getByRole('option', { name: /^add/ }).click();
  await page.getByRole('button', { name: 'Right' }).click();
  await page.getByText('1_FuseTIR.json has no function called add.').waitFor();
});
