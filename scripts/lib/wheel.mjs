// Builds the Python wheel from dist/.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildDir, root } from './paths.mjs';
import { run } from './process.mjs';

/**
 * @param {string} python one that has pip
 * @returns {string} the wheel's path
 */
export function buildWheel(python) {
  const folder = join(buildDir, 'wheel');
  rmSync(folder, { recursive: true, force: true });
  run(python, ['-m', 'pip', 'wheel', '--no-deps', '--wheel-dir', folder, join(root, 'python')]);
  return join(folder, readdirSync(folder)[0]);
}
