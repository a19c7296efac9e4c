import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { CLI, startExplore } from '../../scripts/lib/explore-command.mjs';
import { example, inProject } from './explorer.mjs';
import { launchBrowser, openPage } from './harness.mjs';

const browser = await launchBrowser();
const [before, after] = ['before', 'after'].map((name) => inProject(`examples/dumps/${name}.json`));

async function explore(t, ...args) {
  const { url, stop } = await startExplore(args);
  t.after(stop);
  return url;
}

/** Unlike fetch, this sends the path and the Host header as they are given. */
async function ask(url, options) {
  const [response] = await once(request(url, { agent: false, ...options }).end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test('two files open on the diff, with the switches that the flags set', async (t) => {
  const url = await explore(t, '--strict', '--ignore-attr', 'global_symbol', before, after);
  const { page, faults } = await openPage(t, browser, url);
  await page.locator('main[data-view=diff]').getByText('0.25').first().waitFor();
  assert.equal(await page.getByLabel('Pair free variables').isChecked(), false);
  assert.equal(await page.getByLabel('Ignore attributes').inputValue(), 'global_symbol');
  assert.deepEqual(faults, []);
});

test('one file opens on its call graph, and a reload keeps the view', async (t) => {
  const { page } = await openPage(t, browser, await explore(t, before));
  await page.locator('main[data-view=graph] svg text').getByText('main').first().waitFor();
  await page.getByRole('link', { name: 'Functions', exact: true }).click();
  await page.reload();
  await page.locator('main[data-view=functions]').getByText('leaky_relu').first().waitFor();
});

test('the page reads the dumps with the file of --schema', async (t) => {
  const { page } = await openPage(t, browser, await explore(t, '--schema', after, before));
  assert.match(await page.locator('.problem').textContent(), /schema/);
});

test('the server answers only for loopback names', async (t) => {
  const url = await explore(t, before);
  const { hostname, port } = new URL(url);
  assert.equal(hostname, '127.0.0.1');
  for (const [host, status] of [
    [`localhost:${port}`, 200],
    [`127.0.0.1:${port}`, 200],
    [`other.test:${port}`, 403],
    [`localhost.other.test:${port}`, 403],
    ['127.0.0.1.other.test', 403],
  ]) {
    assert.equal((await ask(url, { path: '/files/0', headers: { host } })).status, status, host);
  }
});

test('the server has the site and the given files, and nothing else', async (t) => {
  const url = await explore(t, before);
  const { body, headers } = await ask(url, { path: '/files/0' });
  assert.equal(body, example('before.json').text);
  assert.equal(headers['cross-origin-resource-policy'], 'same-origin');
  for (const path of [
    '/files/1',
    '/files/after.json',
    '/../cli.cjs',
    '/%2e%2e/cli.cjs',
    '/%',
    after,
  ]) {
    assert.equal((await ask(url, { path: path.replaceAll(' ', '%20') })).status, 404, path);
  }
  assert.equal((await ask(url, { method: 'POST' })).status, 405);
});

test('a missing file, a third file, and a bad or busy port are trouble', async (t) => {
  const { port } = new URL(await explore(t));
  for (const [args, message] of [
    [['missing.json'], /missing\.json: no such file/],
    [[before, after, after], /at most two files/],
    [['--port', '70000'], /from 0 to 65535/],
    [['--port', port], /port \d+: address already in use/],
  ]) {
    const run = spawnSync(process.execPath, [CLI, 'explore', '--no-open', ...args]);
    assert.equal(run.status, 2);
    assert.match(String(run.stderr), message);
  }
});
