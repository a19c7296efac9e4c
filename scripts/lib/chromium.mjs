// The machine's own Chromium, for the browser tests and the benchmark.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

function findChromium() {
  const { CHROMIUM, PATH = '' } = process.env;
  const candidates = CHROMIUM
    ? [CHROMIUM]
    : ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
        PATH.split(delimiter).map((dir) => join(dir, name)),
      );
  const found = candidates.find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    `This needs Chromium, which is not ${CHROMIUM ? `at ${CHROMIUM}` : 'on PATH'}. ` +
      'Install it (on Debian, `apt-get install chromium`), or set CHROMIUM to its path.',
  );
}

export function startChromium() {
  return chromium.launch({ executablePath: findChromium() });
}
