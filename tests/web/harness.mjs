// What every browser test needs: Chromium, pages that report their faults, and a file server.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, posix } from 'node:path';
import { after } from 'node:test';
import { startChromium } from '../../scripts/lib/browsers.mjs';

/** Allows Wasm, but no eval and no inline script. */
export const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const CONTENT_TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Call at the top of a test file. The browser closes after the file's tests. */
export async function launchBrowser() {
  const browser = await startChromium();
  after(() => browser.close());
  return browser;
}

/**
 * Opens `url` until the test `t` ends. `faults` gathers uncaught errors and what the content
 * security policy blocked.
 */
export async function openPage(t, browser, url, options = {}) {
  const page = await browser.newPage(options);
  t.after(() => page.close());
  page.setDefaultTimeout(120_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(String(error)));
  page.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) faults.push(message.text());
  });
  await page.goto(url);
  return { page, faults };
}

/** Serves a folder on loopback until the test `t` ends, and returns its URL. */
export async function serveFolder(t, folder, { policy = STRICT_POLICY } = {}) {
  const server = createServer(async (request, response) => {
    try {
      const path = posix.normalize(decodeURIComponent(request.url.split('?')[0]));
      const file = join(folder, path.endsWith('/') ? `${path}index.html` : path);
      const body = await readFile(file);
      response.setHeader(
        'Content-Type',
        CONTENT_TYPES[extname(file)] ?? 'application/octet-stream',
      );
      if (policy) response.setHeader('Content-Security-Policy', policy);
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}
