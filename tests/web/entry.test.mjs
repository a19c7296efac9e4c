import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { fingerprint, firstMismatch, loadFile } from 'irlens';
import * as vite from 'vite';
import webpack from 'webpack';
import { root } from '../../scripts/lib/paths.mjs';
import { launchBrowser, openPage, serveFolder, STRICT_POLICY } from './harness.mjs';

const browser = await launchBrowser();

// The package is copied, not linked: bundlers treat a linked one as the user's own source.
const project = mkdtempSync(join(tmpdir(), 'irlens-web-'));
after(() => rmSync(project, { recursive: true, force: true }));
const installed = join(project, 'node_modules', 'irlens');
const assets = join(project, 'public');
cpSync(join(root, 'dist'), join(installed, 'dist'), { recursive: true });
cpSync(join(root, 'package.json'), join(installed, 'package.json'));
cpSync(join(root, 'tests', 'web', 'app'), project, { recursive: true });
cpSync(join(root, 'examples', 'dumps'), assets, { recursive: true });
writeFileSync(join(project, 'package.json'), '{"private": true}');
writeFileSync(
  join(assets, 'renamed.json.gz'),
  gzipSync(readFileSync(join(assets, 'renamed.json'))),
);

const options = { mapFreeVars: true, mapKeyVars: true };
const before = loadFile(join(assets, 'before.json'));
const ANSWERS_ON_NODE = {
  renamed: true,
  reason: firstMismatch(before, loadFile(join(assets, 'after.json')), options).reason,
  fingerprint: fingerprint(before, options),
  nested: [2, [null, 3]],
  half: 1.5,
};

async function checkApp(t, url) {
  const { page, faults } = await openPage(t, browser, url);
  assert.deepEqual(faults, []);
  assert.deepEqual(JSON.parse(await page.locator('output').textContent()), ANSWERS_ON_NODE);
  assert.deepEqual(faults, []);
}

/** A folder with the page and its dumps, but no script. */
function newSite(name) {
  const site = join(project, name);
  mkdirSync(site);
  cpSync(assets, site, { recursive: true });
  cpSync(join(project, 'index.html'), join(site, 'index.html'));
  return site;
}

test('a plain module script gives the answers that Node gives', async (t) => {
  const site = newSite('plain');
  cpSync(join(installed, 'dist'), join(site, 'irlens'), { recursive: true });
  const source = readFileSync(join(project, 'main.mjs'), 'utf8');
  const relative = source
    .replace("'irlens'", "'./irlens/web.mjs'")
    .replace("'irlens/nested'", "'./irlens/nested-web.mjs'");
  writeFileSync(join(site, 'main.mjs'), relative);
  await checkApp(t, await serveFolder(t, site));
});

test("Vite's build needs no configuration", async (t) => {
  await vite.build({ root: project, logLevel: 'warn' });
  await checkApp(t, await serveFolder(t, join(project, 'dist')));
});

test("Vite's dev server needs no configuration", async (t) => {
  const server = await vite.createServer({
    root: project,
    logLevel: 'warn',
    server: { host: '127.0.0.1', port: 0, headers: { 'Content-Security-Policy': STRICT_POLICY } },
  });
  t.after(() => server.close());
  await server.listen();
  await checkApp(t, server.resolvedUrls.local[0]);
});

test('webpack needs no configuration', async (t) => {
  const site = newSite('webpack');
  const stats = await promisify(webpack)({
    mode: 'production',
    context: project,
    entry: './main.mjs',
    output: { path: site, filename: 'main.mjs' },
    performance: false,
  });
  assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString());
  await checkApp(t, await serveFolder(t, site));
});

/** A page that has imported the library, and not started it. */
async function openLibrary(t, serverOptions) {
  writeFileSync(join(installed, 'dist', 'index.html'), '<!doctype html><title>irlens</title>');
  const url = await serveFolder(t, join(installed, 'dist'), serverOptions);
  const { page, faults } = await openPage(t, browser, url);
  return { page, faults, library: await page.evaluateHandle(() => import('/web.mjs')) };
}

const failureOfInit = (library, source) =>
  library.evaluate(
    ({ init }, source) => init(source).catch(({ code, message }) => `${code}: ${message}`),
    source,
  );

test('calls before init are refused as not-initialized', async (t) => {
  const { library } = await openLibrary(t);
  const codes = await library.evaluate((irlens) =>
    [
      () => irlens.structuralEqual(1, 1),
      () => irlens.fingerprint([]),
      () => irlens.load('{}'),
      () => irlens.save(1),
      () => irlens.Tensor.from(Int8Array.of(1)),
    ].map((call) => {
      try {
        return call();
      } catch (error) {
        return error.code;
      }
    }),
  );
  assert.deepEqual(codes, Array(5).fill('not-initialized'));
});

test('gzip is read member by member, and one damaged byte or a missing end is refused', async (t) => {
  const { library } = await openLibrary(t);
  const text = '{"root_index":0,"nodes":[{"type":"float","data":0.125}]}';
  const whole = gzipSync(text, { level: 0 });
  const damaged = Buffer.from(whole.toString('latin1').replace('0.125', '0.925'), 'latin1');
  const joined = Buffer.concat([text.slice(0, 9), text.slice(9)].map((part) => gzipSync(part)));
  const results = await library.evaluate(
    async ({ init, load }, files) => {
      await init();
      return files.map((bytes) => {
        try {
          return load(Uint8Array.from(bytes));
        } catch (error) {
          return error.code;
        }
      });
    },
    [whole, joined, damaged, whole.subarray(0, -4)].map((bytes) => [...bytes]),
  );
  assert.deepEqual(results, [0.125, 0.125, 'bad-gzip', 'bad-gzip']);
});

for (const kind of ['string', 'URL', 'Response', 'promise', 'ArrayBuffer', 'view']) {
  test(`init takes core.wasm as a ${kind}, and later calls fetch nothing`, async (t) => {
    const { page, library } = await openLibrary(t);
    const fetched = [];
    page.on('request', (request) => fetched.push(request.url().split('/').at(-1)));
    const verdict = await library.evaluate(async ({ init, structuralEqual }, kind) => {
      const address = 'core.wasm?given';
      const buffer = async () => (await fetch(address)).arrayBuffer();
      const start = {
        string: () => init(address),
        URL: () => init(new URL(address, globalThis.location.href)),
        Response: async () => init(await fetch(address)),
        promise: () => Promise.all([init(fetch(address)), init()]),
        ArrayBuffer: async () => init(await buffer()),
        view: async () => init(Uint8Array.from([7, ...new Uint8Array(await buffer())]).subarray(1)),
      };
      await start[kind]();
      await init();
      return structuralEqual([1], [1n]);
    }, kind);
    assert.equal(verdict, true);
    assert.deepEqual(
      fetched.filter((name) => name.includes('wasm')),
      ['core.wasm?given'],
    );
  });
}

test('a failed init names its cause, and can be tried again', async (t) => {
  const { library, faults } = await openLibrary(t);
  assert.match(await failureOfInit(library, 'absent.wasm'), /^io: .*absent\.wasm.*404/);
  assert.match(await failureOfInit(library, 'index.html'), /^io: .*index\.html.*magic/);
  assert.match(await failureOfInit(library, 7), /^bad-argument: .*not 7/);
  assert.equal(await failureOfInit(library), undefined);
  assert.equal(await library.evaluate(({ structuralEqual }) => structuralEqual(1, 2)), false);
  assert.deepEqual(faults, []);
});

test('init says when the policy forbids Wasm', async (t) => {
  const { library } = await openLibrary(t, { policy: "default-src 'self'" });
  assert.match(await failureOfInit(library), /^io: .*Content Security/i);
});

test("the core is under half of Chromium's 8 MB limit for a synchronous start", () => {
  assert.ok(readFileSync(join(installed, 'dist', 'core.wasm')).length < 4_000_000);
});
