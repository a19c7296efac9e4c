// Runs clang-tidy on every translation unit that has not passed before, one process a core.
import { execFile } from 'node:child_process';
import { readFileSync, realpathSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { hasPassed, keyOf, recordPass } from './clang-tidy-cache.mjs';
import { compile, generate } from './cmake.mjs';
import { root } from './paths.mjs';
import { announce, outputOf, ScriptError } from './process.mjs';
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
  const version = outputOf(program, ['--version']);
  if (version === undefined) throw new ScriptError('clang-tidy --version failed');
  const configs = sourceFiles(/(^|\/)\.clang-tidy$/);
  const setup = [version, ...configs.flatMap((file) => [file, read(join(root, file))])];

  const native = await generate('native');
  const wasm = await compile('wasm');
  const jobs = [
    ...jobsFor('src', native, [], setup),
    ...jobsFor('bindings', wasm.dir, wasmOptions(wasm.env), setup),
    ...jobsFor('tests/cpp', native, [`--checks=${TEST_CHECKS}`], setup),
  ];
  const queue = jobs.filter((job) => !hasPassed(job.key()));
  announce(`Checking ${queue.length} of ${jobs.length} files; the rest have passed before`);

  let failures = 0;
  async function work() {
    for (let job = queue.shift(); job; job = queue.shift()) {
      const key = job.key();
      try {
        await promisify(execFile)(program, job.args, { cwd: root, maxBuffer: 2 ** 26 });
      } catch (error) {
        const { stdout, message } = /** @type {Error & {stdout?: string}} */ (error);
        console.error(stdout || message);
        failures += 1;
        continue;
      }
      // After an edit during the run, there is no telling which text passed.
      if (job.key() === key) recordPass(key);
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failures > 0) throw new ScriptError(`clang-tidy failed on ${failures} file(s)`);
}

/**
 * @param {string} folder
 * @param {string} build the folder with the compilation database
 * @param {string[]} options
 * @param {string[]} setup the tool's version and configuration
 */
function jobsFor(folder, build, options, setup) {
  /** @type {{file: string, command: string}[]} */
  const database = JSON.parse(read(join(build, 'compile_commands.json')));
  const commands = new Map(database.map(({ file, command }) => [realpathSync(file), command]));
  return sourceFiles(/\.cc$/, [folder]).map((file) => {
    const args = ['--quiet', '-p', build, ...options, file];
    const command = commands.get(realpathSync(join(root, file))) ?? '';
    return { args, key: () => keyOf(file, [...setup, command, ...args]) };
  });
}

/** @param {string} path */
function read(path) {
  return readFileSync(path, 'utf8');
}

/**
 * The compilation database names em++, so it lacks what em++ passes on to Clang.
 * @param {NodeJS.ProcessEnv} env
 */
function wasmOptions(env) {
  const compiler = join(env.EMSCRIPTEN_ROOT ?? '', 'em++');
  const flags = outputOf(compiler, ['-fwasm-exceptions', '--cflags'], env);
  if (flags === undefined) throw new ScriptError('em++ --cflags failed');
  return flags.split(/\s+/).map((flag) => `--extra-arg-before=${flag}`);
}
