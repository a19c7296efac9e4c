// Installs into the shared cache, once.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cacheDir } from './paths.mjs';
import { announce } from './process.mjs';

// Conda prefixes and virtual environments cannot be renamed into place, so a marker written last
// tells a finished install from an interrupted one.
const MARKER = '.irlens-installed';

/** @param {string} name */
export function isCached(name) {
  return existsSync(join(cacheDir, name, MARKER));
}

/**
 * @param {string} name a folder name that changes whenever the contents should
 * @param {(dir: string) => void} install creates the folder
 * @returns {Promise<string>} the folder
 */
export async function ensureCached(name, install) {
  const dir = join(cacheDir, name);
  if (isCached(name)) return dir;

  mkdirSync(cacheDir, { recursive: true });
  const lock = `${dir}.lock`;
  await acquire(lock);
  try {
    if (!isCached(name)) {
      announce(`Installing ${dir} (first time only)`);
      rmSync(dir, { recursive: true, force: true });
      install(dir);
      writeFileSync(join(dir, MARKER), '');
    }
  } finally {
    rmSync(lock, { force: true });
  }
  return dir;
}

/**
 * Keeps two clones from installing into one folder at once.
 * @param {string} lock
 */
async function acquire(lock) {
  let announced = false;
  for (;;) {
    try {
      writeFileSync(lock, String(process.pid), { flag: 'wx' });
      return;
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
    await sleep(500);
    if (!isHeld(lock)) {
      rmSync(lock, { force: true });
    } else if (!announced) {
      announce(`Waiting for the build that holds ${lock}`);
      announced = true;
    }
  }
}

/** @param {string} lock */
function isHeld(lock) {
  try {
    const owner = Number(readFileSync(lock, 'utf8'));
    // Signal 0 only asks whether the process exists.
    return owner > 0 && owner !== process.pid && process.kill(owner, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** @param {unknown} error */
function codeOf(error) {
  return /** @type {NodeJS.ErrnoException} */ (error).code;
}
