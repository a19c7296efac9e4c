// Runs the named checks, or all of them. One that fails does not stop the rest.
import { join } from 'node:path';
import { runApiReports } from './lib/api-reports.mjs';
import { runClangTidy } from './lib/clang-tidy.mjs';
import { FORMATTERS, runFormatter } from './lib/formatters.mjs';
import { checkIncludeLayers } from './lib/include-layers.mjs';
import { ensureNodeModules } from './lib/node-modules.mjs';
import { buildPackage } from './lib/package.mjs';
import { nodeBinDir } from './lib/paths.mjs';
import { announce, main, run, ScriptError } from './lib/process.mjs';
import { pythonTool } from './lib/python-tools.mjs';

/** @type {Promise<void> | undefined} */
let built;

/**
 * For the checks that read types, some of which the Wasm build generates.
 * @param {string} program
 * @param {string[]} args
 */
async function runAfterBuild(program, args) {
  await (built ??= buildPackage({ types: false }));
  run(join(nodeBinDir, program), args);
}

/** @type {Record<string, () => Promise<void>>} */
const CHECKS = {
  ...Object.fromEntries(
    Object.entries(FORMATTERS).map(([name, tool]) => [name, () => runFormatter(tool, 'check')]),
  ),
  ruff: async () => run(await pythonTool('ruff'), ['check', '.']),
  mypy: async () => run(await pythonTool('mypy'), []),
  tsc: async () => {
    await runAfterBuild('tsc', ['--project', 'tsconfig.json']);
    await runAfterBuild('tsc', ['--project', 'tsconfig.scripts.json']);
    await runAfterBuild('tsc', ['--project', 'web/tsconfig.json']);
  },
  eslint: () => runAfterBuild('eslint', ['--max-warnings=0', '.']),
  imports: () => runAfterBuild('depcruise', ['npm', 'web']),
  includes: checkIncludeLayers,
  api: async () => {
    await (built = buildPackage({ types: true }));
    await runApiReports('check');
  },
  'clang-tidy': runClangTidy,
};

await main(async () => {
  const known = Object.keys(CHECKS);
  const names = process.argv.length > 2 ? process.argv.slice(2) : known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new ScriptError(`no check '${unknown}'; there are ${known.join(', ')}`);

  ensureNodeModules();
  const failed = [];
  for (const name of names) {
    announce(name);
    try {
      await CHECKS[name]();
    } catch (error) {
      if (!(error instanceof ScriptError)) throw error;
      console.error(error.message);
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new ScriptError(`failed checks: ${failed.join(', ')}`);
});
