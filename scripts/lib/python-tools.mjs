// The linters that come from PyPI, pinned in scripts/lint-requirements.txt.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureCached } from './cache.mjs';
import { root } from './paths.mjs';
import { run } from './process.mjs';

/**
 * @param {'clang-format' | 'clang-tidy' | 'mypy' | 'python' | 'ruff'} name
 * @returns {Promise<string>} the program's path
 */
export async function pythonTool(name) {
  const requirements = join(root, 'scripts', 'lint-requirements.txt');
  const digest = createHash('sha256').update(readFileSync(requirements)).digest('hex');
  const venv = await ensureCached(`linters-${digest.slice(0, 12)}`, (dir) => {
    run(process.env.PYTHON || 'python3', ['-m', 'venv', dir]);
    run(join(dir, 'bin', 'python'), ['-m', 'pip', 'install', '--requirement', requirements]);
  });
  return join(venv, 'bin', name);
}
