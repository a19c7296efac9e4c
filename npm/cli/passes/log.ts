// A log of passes as a run.
import { basename } from 'node:path';
import { splitLog, type Value } from 'irlens';
import { displayName, readBytes, splitPick } from '../input.js';
import type { Source } from './types.js';

export async function isLog(path: string): Promise<boolean> {
  if (splitPick(path).pick !== undefined) return false;
  const bytes = await readBytes(path);
  try {
    return splitLog(bytes).length > 0;
  } catch {
    return false; // Whoever opens it as a dump says what is wrong.
  }
}

/** Only its text is held. Each dump is called `NAME#N`, as the other commands pick it. */
export async function openLog(path: string): Promise<Source> {
  const name = displayName(path);
  const bytes = await readBytes(path);
  const entries = new Map(
    splitLog(bytes, { name }).map((entry, i) => [`${basename(path)}#${i + 1}`, entry]),
  );
  if (entries.size === 0) {
    throw new Error(`${name}: it is not a directory, nor a log with a header for each pass`);
  }
  const stages = [...entries].map(([file, { pass, before, failed }]) => ({
    failed,
    pass,
    before,
    files: [file],
  }));
  return {
    name,
    files: stages,
    stages,
    inputs: [path],
    pathOf: (file) => path + file.slice(file.lastIndexOf('#')),
    load: (file) => Promise.resolve().then(() => entries.get(file)!.load() as Value),
    contentsOf: (file) => ({ bytes: entries.get(file)!.bytes }),
  };
}
