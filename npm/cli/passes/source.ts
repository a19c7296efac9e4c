// One run of a compiler, as the command line names it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { internal, type UnreadableFile } from 'irlens';
import { type DumpReader, foundSchema } from '../input.js';
import { printError } from '../output.js';
import { isFolder, isSpecial, listFolder, tileLangRunsIn } from './folder.js';
import { openLog } from './log.js';
import type { Source } from './types.js';

const stagesIn = (folder: string) => internal.passStages(listFolder(folder));

function traceFolderOf(given: string): string {
  const runs = tileLangRunsIn(given);
  // One stray file does not hide them.
  if (
    runs.length === 0 ||
    (!runs[0].startsWith(join(given, 'run_')) && stagesIn(given).length > 1)
  ) {
    return given;
  }
  const latest = runs.at(-1)!;
  if (runs.length > 1) printError(`${given}: reading the latest of ${runs.length} runs, ${latest}`);
  return latest;
}

function noteOtherThreads(folder: string, files: readonly string[]): void {
  const threads = new Set(files.flatMap((file) => /^thread-\d+(?=\/)/.exec(file) ?? []));
  if (threads.size === 0) return;
  const [first] = threads;
  printError(`${folder}: other threads have traces of their own, such as ${join(folder, first)}`);
}

export function noDumpsIn({ name }: Pick<Source, 'name'>): Error {
  return new Error(`${name}: it holds no dumps; expected .json, .py, .tir, .mlir or .txt files`);
}

function openFolder(name: string, reader: DumpReader): Source {
  const folder = traceFolderOf(name);
  const files = listFolder(folder);
  const stages = internal.passStages(files);
  if (stages.length === 0) throw noDumpsIn({ name });
  noteOtherThreads(folder, files);
  const pathOf = (file: string) => join(folder, file);
  const regular = (file: string) => {
    if (isSpecial(pathOf(file))) throw new Error('it is not a regular file');
    return pathOf(file);
  };
  return {
    name,
    files,
    stages,
    inputs: files.filter((file) => !file.endsWith('.html')).map(pathOf),
    pathOf,
    load: async (file) => reader.read(regular(file)),
    contentsOf: (file) => ({
      bytes: readFileSync(regular(file)),
      schema: foundSchema(pathOf(file)),
    }),
  };
}

export async function openSource(path: string, reader: DumpReader): Promise<Source> {
  return isFolder(path) ? openFolder(path, reader) : openLog(path);
}

export function reportProblems(
  source: Source,
  unreadable: readonly UnreadableFile[],
  warnings: readonly string[],
): void {
  for (const warning of warnings) printError(`${source.name}: warning: ${warning}`);
  for (const { file, message, replacement } of unreadable) {
    const path = source.pathOf(file);
    const text = [path, `${source.name}:`].some((start) => message.startsWith(start))
      ? message
      : `${path}: ${message}`;
    printError(replacement === null ? text : `${text} (read ${replacement} instead)`);
  }
}

/** Whether a stage was lost altogether. */
export const hasGap = (unreadable: readonly UnreadableFile[]): boolean =>
  unreadable.some(({ replacement }) => replacement === null);
