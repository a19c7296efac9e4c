// The machine's own browsers, for the browser tests and the benchmark.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/**
 * @param {string} title
 * @param {string[]} names Its usual commands. The first is also its Debian package.
 */
function findBrowser(title, names) {
  const variable = title.toUpperCase();
  const { [variable]: given, PATH = '' } = process.env;
  const candidates = given
    ? [given]
    : names.flatMap((name) => PATH.split(delimiter).map((dir) => join(dir, name)));
  const found = candidates.find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    `This needs ${title}, which is not ${given ? `at ${given}` : 'on PATH'}. ` +
      `Install it (on Debian, \`apt-get install ${names[0]}\`), or set ${variable} to its path.`,
  );
}

export function startChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  return chromium.launch({ executablePath: findBrowser('Chromium', names) });
}

/** Through Puppeteer, since Playwright drives only the builds of Firefox that it has patched. */
export async function startFirefox() {
  const executablePath = findBrowser('Firefox', ['firefox-esr', 'firefox']);
  const { launch } = await import('puppeteer-core');
  return launch({ browser: 'firefox', executablePath, timeout: 120_000 });
}
