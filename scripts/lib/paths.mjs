// Where the build reads and writes.
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = resolve(fileURLToPath(new URL('../..', import.meta.url)));
export const buildDir = join(root, 'build');
export const distDir = join(root, 'dist');
export const nodeBinDir = join(root, 'node_modules', '.bin');

/** Toolchains live outside the clone, so that every clone shares one copy. */
export const cacheDir = resolve(
  process.env.IRLENS_CACHE ||
    join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'irlens'),
);
