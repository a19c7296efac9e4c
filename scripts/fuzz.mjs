// Builds and runs the libFuzzer targets of tests/fuzz. docs/internals/building.md has the arguments.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { compile } from './lib/cmake.mjs';
import { root } from './lib/paths.mjs';
import { announce, main, run, ScriptError } from './lib/process.mjs';

const SOURCES = join(root, 'tests', 'fuzz');
const TARGETS = readdirSync(join(SOURCES, 'targets')).map((file) => basename(file, '.cc'));

const FLAGS = [
  '-max_len=40000',
  '-timeout=60',
  '-print_final_stats=1',
  // With this much code, choosing inputs by entropy takes four times as long as running them.
  '-entropic=0',
  // Leaks are looked for once, at the exit.
  '-detect_leaks=0',
];
// Nothing that varies between runs steers the search, and a busy machine only shortens it.
const SMOKE_FLAGS = ['-seed=1', '-runs=3000', '-use_cmp=0', '-reload=0'];

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { seconds: { type: 'string' }, smoke: { type: 'boolean', default: false } },
    });
    const seconds = values.seconds ?? (values.smoke ? '15' : '60');
    if (!/^[1-9]\d*$/.test(seconds)) throw new Error('--seconds takes a positive whole number');
    const unknown = positionals.find((name) => !TARGETS.includes(name));
    if (unknown) throw new Error(`${unknown} is not one of the targets: ${TARGETS.join(', ')}`);
    return {
      targets: positionals.length > 0 ? positionals : TARGETS,
      seconds,
      smoke: values.smoke,
    };
  } catch (error) {
    throw new ScriptError(/** @type {Error} */ (error).message);
  }
}

/**
 * @param {string} folder
 * @param {string[]} inputs all that it is to hold
 */
function fill(folder, inputs) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  inputs.forEach((input, i) => writeFileSync(join(folder, String(i)), input));
}

await main(async () => {
  const { targets, seconds, smoke } = readArguments();
  const { dir, env } = await compile('fuzz');
  // It needs the built package, which the type check of the scripts does not have.
  const { makeDictionary, makeSeeds } = await import(
    pathToFileURL(join(SOURCES, 'seeds.mjs')).href
  );
  const seeds = makeSeeds();
  const dictionary = join(dir, 'dictionary.txt');
  writeFileSync(dictionary, makeDictionary());

  for (const target of targets) {
    const [corpus, seedFolder] = ['corpus', 'seeds'].map((name) => join(dir, name, target));
    fill(seedFolder, seeds[target]);
    mkdirSync(corpus, { recursive: true });
    const seedFiles = seeds[target].map((/** @type {string} */ _, /** @type {number} */ i) =>
      join(seedFolder, String(i)),
    );
    announce(`Fuzzing ${target} for ${seconds} s`);
    run(
      join(dir, `fuzz_${target}`),
      [
        ...FLAGS,
        `-dict=${dictionary}`,
        `-max_total_time=${seconds}`,
        `-artifact_prefix=${join(dir, target)}-`,
        `-seed_inputs=${seedFiles.join(',')}`,
        ...(smoke ? [...SMOKE_FLAGS, '-verbosity=0', '-print_funcs=0'] : [corpus]),
      ],
      { env: { UBSAN_OPTIONS: 'print_stacktrace=1', ...env } },
    );
  }
});
