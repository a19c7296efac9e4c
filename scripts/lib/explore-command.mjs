// Runs `irlens explore` for the browser tests and the benchmark.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { distDir } from './paths.mjs';

export const CLI = join(distDir, 'cli.cjs');

/** @param {string[]} args */
export async function startExplore(args) {
  const child = spawn(process.execPath, [CLI, 'explore', '--no-open', '--port', '0', ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const stop = () => void child.kill();
  const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  const url = /http:\S+/.exec(line ?? '')?.[0];
  if (url) return { url, stop };
  stop();
  throw new Error(`the first line of irlens explore has no URL: ${line}`);
}
