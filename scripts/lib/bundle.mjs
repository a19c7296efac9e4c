// Bundles the entry points into dist/.
import { chmodSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ENTRIES } from './entries.mjs';
import { distDir, root } from './paths.mjs';
import { ScriptError } from './process.mjs';

/**
 * A relative import, which a browser follows without an import map.
 * @type {import('esbuild').Plugin}
 */
const WEB_LIBRARY = {
  name: 'web-library',
  setup(bundler) {
    bundler.onResolve({ filter: /^irlens$/ }, () => ({ path: './web.mjs', external: true }));
  },
};

/**
 * Commander starts processes only for a feature that the CLI does not use, and loading Node's
 * module for that would slow every run.
 * @type {import('esbuild').Plugin}
 */
const LEAN_COMMANDER = {
  name: 'lean-commander',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes('commander') ? { path, namespace: 'unused' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: '' }));
  },
};

/** @type {Record<import('./entries.mjs').Entry['kind'], import('esbuild').BuildOptions>} */
const OPTIONS = {
  node: { platform: 'node', format: 'cjs' },
  web: { platform: 'browser', format: 'esm', plugins: [WEB_LIBRARY] },
  bin: {
    platform: 'node',
    format: 'cjs',
    plugins: [LEAN_COMMANDER],
    minify: true,
    keepNames: false,
    banner: { js: '#!/usr/bin/env node' },
    // The package `open` then uses the system's xdg-open, and not a copy beside itself.
    define: { 'import.meta.url': 'undefined' },
  },
};

export async function bundleEntries() {
  // In order: an entry that imports 'irlens' can be loaded only once that is built.
  for (const { name, source, kind } of ENTRIES) {
    const outfile = join(distDir, `${name}.${kind === 'web' ? 'mjs' : 'cjs'}`);
    await build({
      absWorkingDir: root,
      entryPoints: [source],
      outfile,
      bundle: true,
      alias: { '#core': './npm/wasm/glue.mjs' },
      // Every entry uses the one instance of the library.
      external: ['irlens'],
      // The first with native #private fields, which keep a node's internals out of sight.
      target: 'es2022',
      // Class names show in console.log and in Jest's output.
      keepNames: true,
      logLevel: 'warning',
      ...OPTIONS[kind],
    }).catch(() => {
      throw new ScriptError(`cannot bundle ${source}`);
    });
    if (kind === 'bin') chmodSync(outfile, 0o755);
    if (kind === 'node') writeReexports(name);
  }
}

/**
 * By name, because `export *` would also pass on `__esModule`.
 * @param {string} name
 */
function writeReexports(name) {
  const names = Object.keys(createRequire(import.meta.url)(join(distDir, `${name}.cjs`)));
  const lines = ['export {', ...names.map((each) => `  ${each},`), `} from './${name}.cjs';`, ''];
  writeFileSync(join(distDir, `${name}.mjs`), lines.join('\n'));
}
