import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { functions, load } from 'irlens';
import { CLI } from '../../scripts/lib/explore-command.mjs';
import { example } from './explorer.mjs';
import { launchBrowser, openPage } from './harness.mjs';

const browser = await launchBrowser();
const [before, after] = [example('before.json').text, example('after.json').text];

/** Runs `irlens diff --html report.html` in a new folder that holds `files`. */
function writeReport(t, files, args = Object.keys(files), input = '') {
  const cwd = mkdtempSync(join(tmpdir(), 'irlens-report-'));
  t.after(() => rmSync(cwd, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), contents);
  }
  const command = [CLI, 'diff', '--html', 'report.html', ...args];
  const { status, stderr } = spawnSync(process.execPath, command, { cwd, input, encoding: 'utf8' });
  return { status, stderr, path: join(cwd, 'report.html') };
}

const openOffline = (t, path) => openPage(t, browser, pathToFileURL(path).href, { offline: true });

test('a report shows the diff from file://, and loads nothing else', async (t) => {
  const { status, path } = writeReport(t, { 'a.gz': gzipSync(before) }, ['a.gz', '-'], after);
  assert.equal(status, 1);
  const { page, faults } = await openOffline(t, path);
  await page.locator('main[data-view=diff]').getByText('0.25').first().waitFor();
  await page.getByRole('link', { name: 'Call graph', exact: true }).click();
  await page.locator('main[data-view=graph] svg text').getByText('leaky_relu').first().waitFor();
  await page.goBack();
  await page.locator('main[data-view=diff]').waitFor();
  assert.deepEqual(await page.evaluate(() => performance.getEntriesByType('resource')), []);
  assert.deepEqual(faults, []);
});

test('markup in the names of files and functions stays text in a report', async (t) => {
  const markup = '</script><img id=injected src=x><!--$&';
  const named = (text) => text.replaceAll('leaky_relu', () => markup);
  const { path } = writeReport(t, { [markup]: named(before), 'b.json': named(after) });
  const { page, faults } = await openOffline(t, path);
  await page.locator('main[data-view=diff]').getByText(markup).first().waitFor();
  assert.equal(await page.locator('.file-chip .file-name').first().textContent(), markup);
  assert.equal(await page.locator('#injected').count(), 0);
  assert.deepEqual(faults, []);
});

test('with --function, a report holds only those functions, and says so', async (t) => {
  const args = ['--function', 'dense', 'a', 'b'];
  const { status, path } = writeReport(t, { a: before, b: after }, args);
  assert.equal(status, 0);
  const [, packed] = /id="files\/1">([^<]*)/.exec(readFileSync(path, 'utf8'));
  const module = load(gunzipSync(Buffer.from(packed, 'base64')));
  assert.deepEqual([...functions(module).keys()], ['dense']);
  const { page } = await openOffline(t, path);
  assert.equal(await page.locator('.diff-equal h2').textContent(), 'No changes in this extract');
  assert.match(
    await page.getByRole('note').textContent(),
    /extract of a and b: only the functions matching dense/,
  );
});

test('a bad dump writes no report, and a report never replaces its input', (t) => {
  const bad = writeReport(t, { a: before, b: '{' });
  assert.deepEqual([bad.status, existsSync(bad.path)], [2, false]);
  const clash = writeReport(t, { 'report.html': before, b: after });
  assert.match(clash.stderr, /would overwrite/);
  assert.equal(readFileSync(clash.path, 'utf8'), before);
});
