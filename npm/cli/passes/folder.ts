// A folder of dumps on the disk.
import { readdirSync, type Stats, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { internal } from 'irlens';
import { describeError } from '../errors.js';

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() === true;

/** A FIFO, socket or device, where a read might never end. */
export function isSpecial(path: string): boolean {
  const stats = statOf(path);
  return stats !== undefined && !stats.isFile() && !stats.isDirectory();
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => !name.startsWith('.'));
  } catch (error) {
    throw new Error(`${folder}: ${describeError(error)}`, { cause: error });
  }
}

const filesAtAnyDepth = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) =>
    path.replaceAll(sep, '/'),
  );

/** Its files and those of its subfolders, as `tracePasses` takes them. */
export function listFolder(folder: string): string[] {
  const isTree = [basename(resolve(folder)), ...namesIn(folder)].some(internal.isTreeRoot);
  const files = isTree
    ? filesAtAnyDepth(folder)
    : namesIn(folder).flatMap((name) => {
        if (!isFolder(join(folder, name))) return [name];
        try {
          return namesIn(join(folder, name)).map((inner) => `${name}/${inner}`);
        } catch {
          return [];
        }
      });
  // A numbered one stays, to be reported as a gap in the trace.
  return files.filter((file) => /\d/.test(basename(file)) || !isSpecial(join(folder, file)));
}

const TILELANG_RECORDS = '.run_records';

/**
 * TileLang's tracer writes each compilation to `SCRIPT/.run_records/run_TIME/`. These are the ones
 * that `folder` leads to, oldest first.
 */
export function tileLangRunsIn(folder: string): string[] {
  const places =
    basename(resolve(folder)) === TILELANG_RECORDS
      ? [folder]
      : ['', ...namesIn(folder)].map((name) => join(folder, name, TILELANG_RECORDS));
  return places
    .filter(isFolder)
    .flatMap((place) => namesIn(place).map((name) => join(place, name)))
    .filter(isFolder)
    .sort((a, b) => Number(basename(a) > basename(b)) - Number(basename(a) < basename(b)));
}
