// Opens the built explorer, and does what its users do.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import axe from 'axe-core';
import { openPage, serveFolder } from './harness.mjs';

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** A file of examples/dumps, as `{name, text}`. */
export function example(name) {
  return { name, text: readFileSync(inProject(`examples/dumps/${name}`), 'utf8') };
}

/** A dump of tests/fixtures/stages, as `{name, text}`. */
export function stage(name) {
  const packed = readFileSync(inProject(`tests/fixtures/stages/${name}.json.gz`));
  return { name: `${name}.json`, text: String(gunzipSync(packed)) };
}

export const MARKUP = '<img id=injected src=x>';
export const withMarkup = ({ name, text }) => ({
  name,
  text: text.replaceAll('leaky_relu', MARKUP),
});

/** Opens the site with `files` (`{name, text}`) dropped on it, then goes to `hash` if given. */
export async function openExplorer(t, browser, { files = [], hash, ...pageOptions } = {}) {
  // The page brings its own policy.
  const url = await serveFolder(t, inProject('dist/explorer'), { policy: null });
  const { page, faults } = await openPage(t, browser, url, pageOptions);
  if (files.length > 0) {
    await dropFiles(page, files);
    await page.locator('main:not([data-view=start]), .problem').first().waitFor();
  }
  if (hash) await page.goto(url + hash);
  return { page, faults, url };
}

export async function dropFiles(page, files, selector = 'main') {
  const dataTransfer = await page.evaluateHandle((dropped) => {
    const transfer = new DataTransfer();
    for (const { name, text } of dropped) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent(selector, 'drop', { dataTransfer });
}

/** Waits until the page has drawn its answer to the last thing that was done. */
export async function settled(page) {
  const frames = () =>
    page.evaluate(async () => {
      for (let i = 0; i < 3; i++) await new Promise(globalThis.requestAnimationFrame);
    });
  const busy = page.locator('[aria-busy=true], [data-busy=true]');
  do {
    await busy.first().waitFor({ state: 'detached' });
    await frames();
  } while ((await busy.count()) > 0);
}

/** Changes some parameters of the page's address, and drops `files` on it if given. */
export async function visit(page, changes, files) {
  const url = new URL(page.url());
  const query = new URLSearchParams(url.hash.slice(1));
  for (const [name, value] of Object.entries(changes)) query.set(name, value);
  if (files) await dropFiles(page, files);
  else await page.goto(`${url.href.split('#')[0]}#${query}`);
  await settled(page);
}

export function paste(page, text, selector = 'body') {
  return page
    .locator(selector)
    .first()
    .evaluate((target, content) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', content);
      target.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, text);
}

/** Fails on any serious or critical finding of axe-core, in either theme. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    const findings = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme}: ${id}: ${html}`));
    assert.deepEqual(findings, []);
  }
}
