import assert from 'node:assert/strict';
import { test } from 'node:test';
import { detectRecursion, load } from 'irlens';
import {
  assertAccessible,
  dropFiles,
  example,
  inProject,
  openExplorer,
  paste,
} from './explorer.mjs';
import { launchBrowser } from './harness.mjs';

const browser = await launchBrowser();
const [before, after] = [example('before.json'), example('after.json')];

const showing = (page, view) => page.locator(`main[data-view=${view}]`).waitFor();
const openNames = (page) => page.locator('.file-chip .file-name').allTextContents();

test('each example opens its view in one click, and Back and Forward retrace it', async (t) => {
  const { page, faults, url } = await openExplorer(t, browser);
  const requests = [];
  page.on('request', (request) => requests.push(`${request.method()} ${request.url()}`));
  for (const [view, names] of [
    ['stripes', []],
    ['passes', []],
    ['workloads', ['database_workload.json']],
    ['diff', ['before.json', 'after.json']],
    ['graph', ['recursive.json']],
    ['inspector', ['before.json']],
    ['functions', ['before.json']],
  ]) {
    await page.click(`[data-example=${view}]`);
    await showing(page, view);
    assert.deepEqual(await openNames(page), names);
    await page.goBack();
    await showing(page, 'start');
  }
  await page.goForward();
  await showing(page, 'functions');
  assert.deepEqual(faults, []);
  const own = [`GET ${url}`, `GET blob:${url}`];
  assert.deepEqual(
    requests.filter((request) => !own.some((start) => request.startsWith(start))),
    [],
  );
});

test('the recursive example has mutual and self recursion', () => {
  const module = load(example('recursive.json').text);
  assert.deepEqual(detectRecursion(module), [['even', 'odd'], ['refine']]);
});

test('one dropped file opens its call graph, and a second the diff', async (t) => {
  const { page } = await openExplorer(t, browser, { files: [before] });
  await showing(page, 'graph');
  await dropFiles(page, [after]);
  await showing(page, 'diff');
  assert.deepEqual(await openNames(page), ['before.json', 'after.json']);

  await page.getByRole('button', { name: 'Swap the files' }).click();
  assert.deepEqual(await openNames(page), ['after.json', 'before.json']);
  await page.getByRole('button', { name: 'Close after.json' }).click();
  await showing(page, 'graph');
  assert.deepEqual(await openNames(page), ['before.json']);
});

test('a file can be chosen, and a dump pasted', async (t) => {
  const { page } = await openExplorer(t, browser);
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose files' }).press('Enter');
  await (await chooser).setFiles(inProject('examples/dumps/before.json'));
  await showing(page, 'graph');
  await paste(page, after.text, 'input[type=checkbox]');
  await showing(page, 'diff');
  assert.deepEqual(await openNames(page), ['before.json', 'pasted 1']);
  await page.getByRole('link', { name: 'Start' }).click();
  await page.getByText('TVM 0.27, 3 functions').first().waitFor();
});

test("a bad file shows the library's message, and what was open stays usable", async (t) => {
  const bad = { name: 'cut.json', text: before.text.slice(0, 500) };
  const { page, faults } = await openExplorer(t, browser, { files: [before] });
  await dropFiles(page, [bad]);
  const message = await page.locator('.problem [role=alert]').textContent();
  assert.throws(() => load(bad.text, { name: bad.name }), { message });
  assert.deepEqual(await openNames(page), ['before.json']);

  await dropFiles(page, [before, after, after]);
  await page.getByText('Open one or two files, not 3.').waitFor();
  await dropFiles(page, [after]);
  await showing(page, 'diff');
  assert.equal(await page.locator('.problem').count(), 0);
  assert.deepEqual(faults, []);
});

test("markup in a file's name stays text", async (t) => {
  const name = '<img id=injected src=x>.json';
  const { page, faults } = await openExplorer(t, browser, { files: [{ ...before, name }] });
  await dropFiles(page, [{ name, text: '{' }]);
  assert.ok((await page.locator('.problem').textContent()).startsWith(name));
  assert.deepEqual(await openNames(page), [name]);
  assert.equal(await page.locator('#injected').count(), 0);
  assert.deepEqual(faults, []);
});

test('Cancel ends a busy worker, and another takes over the open files', async (t) => {
  const { page, faults } = await openExplorer(t, browser, { files: [before], hash: '#view=start' });
  const [worker] = page.workers();
  const ended = new Promise((resolve) => worker.once('close', resolve));
  // Stands in for a file that takes very long to read.
  await worker.evaluate(() => void (Blob.prototype.arrayBuffer = () => new Promise(() => {})));
  await dropFiles(page, [after]);
  await page.getByRole('status').getByText('Reading after.json').waitFor();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await ended;
  assert.deepEqual(await openNames(page), ['before.json']);

  await dropFiles(page, [after]);
  await showing(page, 'diff');
  assert.deepEqual(faults, []);
});

test('the chosen theme outlasts a reload', async (t) => {
  const { page } = await openExplorer(t, browser, { colorScheme: 'light' });
  await page.getByRole('button', { name: 'Switch to the dark theme' }).click();
  await page.reload();
  assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
});

test('the Start view has no serious axe-core finding, empty or with files and an error', async (t) => {
  const { page, url } = await openExplorer(t, browser, { viewport: { width: 1024, height: 700 } });
  await assertAccessible(page);
  await dropFiles(page, [before, after]);
  await showing(page, 'diff');
  await page.goto(`${url}#view=start`);
  await dropFiles(page, [{ name: 'empty.json', text: '' }]);
  await page.locator('.problem').waitFor();
  await assertAccessible(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 1024);
});

test('in a narrow window, no name vanishes and no control covers another', async (t) => {
  const viewport = { width: 640, height: 700 };
  const { page } = await openExplorer(t, browser, { files: [before, after], viewport });
  const parts = await page.locator('.app-header :is(a, button, .file-name)').all();
  const boxes = await Promise.all(parts.map((part) => part.boundingBox()));
  const overlap = (a, b, at, size) => a[at] + a[size] > b[at] + 1 && b[at] + b[size] > a[at] + 1;
  boxes.forEach((box, i) => {
    assert.ok(box.width >= 24 && box.x + box.width <= 640);
    for (const other of boxes.slice(i + 1)) {
      assert.ok(!overlap(box, other, 'x', 'width') || !overlap(box, other, 'y', 'height'));
    }
  });
});

test('a schema that is chosen with a dump is not taken for a second dump', async (t) => {
  const { page } = await openExplorer(t, browser);
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose files' }).click();
  const schema = { name: 'irlens-schema.json', mimeType: '', buffer: Buffer.from('{}') };
  await (
    await chooser
  ).setFiles([schema, { ...schema, name: 'a.json', buffer: Buffer.from(before.text) }]);
  assert.match(
    await page.locator('.problem').textContent(),
    /^a\.json: irlens-schema\.json beside it/,
  );
});

test('any two programs of one file can be compared', async (t) => {
  const program = (name, value) =>
    `@I.ir_module\nclass ${name}:\n    @T.prim_func\n    def f(A: T.Buffer((4,), "int32")):\n        A[0] = ${value}\n`;
  const text = program('Before', 11) + program('Expected', 22) + program('Other', 33);
  const { page } = await openExplorer(t, browser, { files: [{ name: 'test.py', text }] });
  await page.getByRole('button', { name: 'Compare its programs' }).click();
  await page.locator('.is-added mark').getByText('22').waitFor();
  await page.getByLabel('Right program').selectOption('Other');
  await page.locator('.is-added mark').getByText('33').waitFor();
  await page.goBack();
  await page.locator('.is-added mark').getByText('22').waitFor();
});

test('the MLIR example opens on its diff, and has a call graph', async (t) => {
  const { page, faults } = await openExplorer(t, browser);
  await page.click('[data-example=mlir]');
  await page.locator('.code-row.is-added').first().waitFor();
  await page.getByRole('link', { name: 'Call graph' }).click();
  await page.locator('.cg-node').first().waitFor();
  assert.deepEqual(faults, []);
});
