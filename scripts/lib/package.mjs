// Builds dist/, doing again only the C++ that changed.
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from './cmake.mjs';
import { buildExplorer } from './explorer.mjs';
import { ensureNodeModules } from './node-modules.mjs';
import { distDir } from './paths.mjs';
import { announce } from './process.mjs';

/** @param {{types: boolean}} options */
export async function buildPackage({ types }) {
  ensureNodeModules();
  const { dir: wasmDir } = await compile('wasm');
  mkdirSync(distDir, { recursive: true });
  copyFileSync(join(wasmDir, 'core.wasm'), join(distDir, 'core.wasm'));

  // These two are imported late because they need node_modules.
  announce('Bundling');
  const { bundleEntries } = await import('./bundle.mjs');
  await bundleEntries();
  await buildExplorer();
  if (types) {
    announce('Writing the type declarations');
    const { writeDeclarations } = await import('./declarations.mjs');
    await writeDeclarations();
  }
}
