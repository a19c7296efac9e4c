// Installs the npm development dependencies, so that no command needs an `npm ci` before it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.mjs';
import { announce, run } from './process.mjs';

/**
 * @param {string} dir
 * @returns {{version?: string, devDependencies?: Record<string, string>}}
 */
function manifestIn(dir) {
  const path = join(dir, 'package.json');
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

export function ensureNodeModules() {
  const modules = join(root, 'node_modules');
  const isCurrent = Object.entries(manifestIn(root).devDependencies ?? {}).every(
    ([name, version]) => manifestIn(join(modules, name)).version === version,
  );
  if (isCurrent) return;
  announce('Installing the npm dependencies');
  // Without scripts, or `prepare` would start this build again. The last two flags undo what an
  // outer `npm install --global` or `npm pack --dry-run` passes down.
  run('npm', ['ci', '--ignore-scripts', '--include=dev', '--global=false', '--dry-run=false']);
}
