// Runs clang-tidy on every translation unit, one process a core.
import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { compile } from './cmake.mjs';
import { root } from './paths.mjs';
import { outputOf, ScriptError } from './process.mjs';
import { pythonTool } from './python-tools.mjs';
import { sourceFiles } from './source-files.mjs';

// GoogleTest's macros make the full set slow and noisy.
const TEST_CHECKS = [
  '-*',
  'bugprone-dangling-handle',
  'bugprone-string-literal-with-embedded-nul',
  'bugprone-unused-raii',
  'misc-redundant-expression',
  'misc-unused-using-decls',
].join(',');

export async function runClangTidy() {
  const program = await pythonTool('clang-tidy');
  const native = ['-p', (await compile('native')).dir];
  const queue = [
    ...jobsFor('src', native),
    ...jobsFor('bindings', await wasmOptions()),
    ...jobsFor('tests/cpp', [...native, `--checks=${TEST_CHECKS}`]),
  ];

  let failures = 0;
  async function work() {
    for (let args = queue.shift(); args; args = queue.shift()) {
      try {
        await promisify(execFile)(program, ['--quiet', ...args], { cwd: root, maxBuffer: 2 ** 26 });
      } catch (error) {
        const { stdout, message } = /** @type {Error & {stdout?: string}} */ (error);
        console.error(stdout || message);
        failures += 1;
      }
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failures > 0) throw new ScriptError(`clang-tidy failed on ${failures} file(s)`);
}

/**
 * @param {string} folder
 * @param {string[]} options
 */
function jobsFor(folder, options) {
  return sourceFiles(/\.cc$/, [folder]).map((file) => [...options, file]);
}

/** The compilation database names em++, so it lacks what em++ passes on to Clang. */
async function wasmOptions() {
  const { dir, env } = await compile('wasm');
  const compiler = join(env.EMSCRIPTEN_ROOT ?? '', 'em++');
  const flags = outputOf(compiler, ['-fwasm-exceptions', '--cflags'], env);
  if (flags === undefined) throw new ScriptError('em++ --cflags failed');
  return ['-p', dir, ...flags.split(/\s+/).map((flag) => `--extra-arg-before=${flag}`)];
}
