// Which files the formatters and linters look at.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.mjs';
import { outputOf, ScriptError } from './process.mjs';

/**
 * The files that git tracks or would track, relative to the project's root.
 * @param {RegExp} pattern
 * @param {string[]} [paths] only these files and folders
 */
export function sourceFiles(pattern, paths = []) {
  const options = ['-z', '--cached', '--others', '--exclude-standard'];
  const listing = outputOf('git', ['ls-files', ...options, '--', ...paths]);
  if (listing === undefined) throw new ScriptError('git cannot list these files of the project');
  return listing.split('\0').filter((file) => pattern.test(file) && existsSync(join(root, file)));
}
