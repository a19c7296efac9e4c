// One formatter a language, for `npm run format` to apply and `npm run lint` to check.
import { join } from 'node:path';
import { nodeBinDir } from './paths.mjs';
import { run } from './process.mjs';
import { pythonTool } from './python-tools.mjs';
import { sourceFiles } from './source-files.mjs';

export const FORMATTERS = {
  'clang-format': {
    pattern: /\.(cc|h)$/,
    program: () => pythonTool('clang-format'),
    write: ['-i'],
    check: ['--dry-run', '--Werror'],
  },
  prettier: {
    pattern: /\.([cm]?[jt]s|tsx|css|html)$/,
    program: () => Promise.resolve(join(nodeBinDir, 'prettier')),
    write: ['--write', '--log-level=warn'],
    check: ['--check'],
  },
  'ruff-format': {
    pattern: /\.py$/,
    program: () => pythonTool('ruff'),
    write: ['format', '--quiet'],
    check: ['format', '--diff'],
  },
};

/**
 * @param {(typeof FORMATTERS)[keyof typeof FORMATTERS]} formatter
 * @param {'write' | 'check'} mode
 * @param {string[]} [paths]
 */
export async function runFormatter(formatter, mode, paths) {
  const files = sourceFiles(formatter.pattern, paths);
  if (files.length > 0) run(await formatter.program(), [...formatter[mode], ...files]);
}
