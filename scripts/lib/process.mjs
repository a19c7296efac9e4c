// Running other programs, and reporting to the person who started the script.
import { spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { root } from './paths.mjs';

/** A failure whose message says all there is to say, so it is shown without a stack trace. */
export class ScriptError extends Error {}

/**
 * Progress goes to standard error, which leaves standard output to `npm pack --json` and the like.
 * @param {string} message
 */
export function announce(message) {
  console.error(`==> ${message}`);
}

/**
 * @param {string} program
 * @returns {string | undefined} where it is on PATH
 */
export function which(program) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((dir) => join(dir, program))
    .find(isExecutable);
}

/** @param {string} path */
function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Runs a program in the project's root, with its output shown as progress. Throws if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const { error, status, signal } = spawnSync(program, args, {
    cwd: root,
    stdio: ['ignore', process.stderr, process.stderr],
    ...options,
  });
  if (error) throw new ScriptError(`cannot run ${program}: ${error.message}`);
  if (status !== 0) {
    throw new ScriptError(`${basename(program)} failed with ${signal ?? `status ${status}`}`);
  }
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {string | undefined} what it printed, unless it is missing or failed
 */
export function outputOf(program, args, env) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, env, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/** @param {() => void | Promise<void>} script */
export async function main(script) {
  try {
    await script();
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    console.error(`error: ${error.message}`);
    process.exitCode = 1;
  }
}
