// A folder of dumps for the explorer's page.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { internal } from 'irlens';
import type { LaunchFile } from '../../entries/launch.js';
import { describeError } from '../errors.js';
import { listFolder, noDumpsIn } from '../passes/folder.js';
import { showProgress } from '../passes/progress.js';
import { type LaunchFlags, type Payload, readPayload } from './site.js';

/** Each dump is gzipped as it is read, and the copies that no-op passes leave are kept once. */
export async function folderPayload(folder: string, flags: LaunchFlags): Promise<Payload> {
  const names = internal.passStages(listFolder(folder)).flatMap((stage) => stage.files);
  if (names.length === 0) throw noDumpsIn(folder);
  const { launch, contents: given } = await readPayload([], flags);
  const contents = new Map(given);
  const keep = (bytes: Uint8Array) => {
    const address = `files/${createHash('sha256').update(bytes).digest('hex')}`;
    const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
    if (!contents.has(address)) contents.set(address, isGzip ? bytes : gzipSync(bytes));
    return address;
  };
  const files: LaunchFile[] = [];
  const missing: { name: string; message: string }[] = [];
  for (const [i, name] of names.entries()) {
    showProgress(`[${i + 1}/${names.length}] packing ${name}`);
    try {
      const path = join(folder, name);
      const schema = flags.schema === undefined ? internal.schemaBeside(path) : undefined;
      files.push({ name, address: keep(readFileSync(path)), schema: schema && keep(schema) });
    } catch (error) {
      missing.push({ name, message: describeError(error) });
    }
  }
  showProgress('');
  return {
    launch: { ...launch, folder: { name: basename(resolve(folder)), files, missing } },
    contents,
  };
}
