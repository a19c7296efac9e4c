// Remembers which translation units passed clang-tidy, for every clone on the machine.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cacheDir, root } from './paths.mjs';

const PASSES = join(cacheDir, 'clang-tidy-passes');
const INCLUDE = /^\s*#\s*include\s*["<]([^">]+)[">]/gm;
const INCLUDE_DIRS = ['.', 'src', 'bindings', 'tests/cpp'];

/**
 * @param {string} file relative to the project's root
 * @param {string[]} settings all else that decides the result; the clone's path in them is ignored
 */
export function keyOf(file, settings) {
  const inputs = [settings.map((setting) => setting.replaceAll(root, '.')), ...sourcesOf(file)];
  return createHash('sha256').update(JSON.stringify(inputs)).digest('hex');
}

/** @param {string} key */
export function hasPassed(key) {
  return existsSync(join(PASSES, key));
}

/** @param {string} key */
export function recordPass(key) {
  mkdirSync(PASSES, { recursive: true });
  writeFileSync(join(PASSES, key), '');
}

/**
 * The path and text of a file and of every project header it may include. Conditions and search
 * order are ignored, since a header too many only costs a run.
 * @param {string} file
 */
function* sourcesOf(file) {
  const paths = new Set([file]);
  for (const path of paths) {
    const text = readFileSync(join(root, path), 'utf8');
    yield [path, text];
    for (const [, name] of text.matchAll(INCLUDE)) {
      for (const dir of [dirname(path), ...INCLUDE_DIRS]) {
        const header = join(dir, name);
        if (statSync(join(root, header), { throwIfNoEntry: false })?.isFile()) paths.add(header);
      }
    }
  }
}
