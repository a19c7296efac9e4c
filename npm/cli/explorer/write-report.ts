// Puts a report on disk, so that a failure leaves the old one as it was.
import { realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { describeError } from '../errors.js';
import type { Payload } from './site.js';

function replaceFile(path: string, text: string): void {
  const old = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe has nothing to lose, and must not be renamed over.
  if (old && !old.isFile()) {
    writeFileSync(path, text);
    return;
  }
  const target = old ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { mode: old?.mode });
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

export async function writeReport(html: string, payload: Payload): Promise<void> {
  // Loaded late, since hashing and zipping would slow the start of every comparison.
  const report = (await import('./report.js')).reportHtml(payload);
  try {
    replaceFile(html, report);
  } catch (error) {
    throw new Error(`${html}: ${describeError(error)}`, { cause: error });
  }
}
