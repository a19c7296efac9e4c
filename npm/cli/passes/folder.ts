// A folder of dumps on the disk.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describeError } from '../errors.js';

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => !name.startsWith('.'));
  } catch (error) {
    throw new Error(`${folder}: ${describeError(error)}`, { cause: error });
  }
}

/** Its files and those of its subfolders, as `passStages` takes them. */
export function listFolder(folder: string): string[] {
  return namesIn(folder).flatMap((name) => {
    if (!isFolder(join(folder, name))) return [name];
    try {
      return namesIn(join(folder, name)).map((inner) => `${name}/${inner}`);
    } catch {
      return [];
    }
  });
}

export function noDumpsIn(folder: string): Error {
  return new Error(`${folder}: it holds no dumps; expected .json, .py, .tir or .txt files`);
}
