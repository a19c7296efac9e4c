// Builds web/ into dist/explorer, unless nothing it is made from has changed.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildDir, distDir, root } from './paths.mjs';
import { announce, ScriptError } from './process.mjs';

const FOLDERS = ['web', 'examples/dumps', 'examples/hunt', 'examples/mlir'];
const FILES = ['dist/web.mjs', 'dist/core.wasm', 'package-lock.json'];

function inputDigest() {
  const inFolders = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, String(name))),
  );
  const hash = createHash('sha256');
  for (const name of [...FILES, ...inFolders.sort()]) {
    const path = join(root, name);
    if (existsSync(path) && statSync(path).isFile()) hash.update(name).update(readFileSync(path));
  }
  return hash.digest('hex');
}

export async function buildExplorer() {
  const stamp = join(buildDir, 'explorer.sha256');
  const digest = inputDigest();
  const built = existsSync(stamp) && existsSync(join(distDir, 'explorer', 'index.html'));
  if (built && readFileSync(stamp, 'utf8') === digest) return;

  announce('Building the explorer');
  rmSync(stamp, { force: true });
  const { build } = await import('vite');
  await build({ configFile: join(root, 'web', 'vite.config.mjs'), logLevel: 'warn' }).catch(
    (error) => {
      throw new ScriptError(`cannot build the explorer: ${error.message}`);
    },
  );
  writeFileSync(stamp, digest);
}
