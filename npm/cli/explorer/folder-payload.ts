// The dumps of a compiler's runs, for the explorer's page.
import { createHash } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { LaunchFile } from '../../entries/launch.js';
import { describeError } from '../errors.js';
import { showProgress } from '../passes/progress.js';
import type { Source } from '../passes/types.js';
import { type LaunchFlags, type Payload, readPayload } from './site.js';

/** Each dump is gzipped as it is read, and the copies that no-op passes leave are kept once. */
async function startPacking(flags: LaunchFlags) {
  const { launch, contents: given } = await readPayload([], flags);
  const contents = new Map(given);
  const keep = (bytes: Uint8Array) => {
    const address = `files/${createHash('sha256').update(bytes).digest('hex')}`;
    const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
    if (!contents.has(address)) contents.set(address, isGzip ? bytes : gzipSync(bytes));
    return address;
  };
  const pack = (source: Source, file: string, name: string): LaunchFile => {
    const { bytes, schema } = source.contentsOf(file);
    const isFound = schema !== undefined && flags.schema === undefined;
    return { name, address: keep(bytes), schema: isFound ? keep(schema) : undefined };
  };
  return { launch, contents, pack };
}

/** One run, or two to compare. */
export async function runPayload(sources: readonly Source[], flags: LaunchFlags): Promise<Payload> {
  const { launch, contents, pack } = await startPacking(flags);
  const folders = sources.map((source) => {
    const names = source.stages.flatMap((stage) => stage.files);
    const files: LaunchFile[] = [];
    const missing: { name: string; message: string }[] = [];
    for (const [i, name] of names.entries()) {
      showProgress(`[${i + 1}/${names.length}] packing ${name}`);
      try {
        files.push(pack(source, name, name));
      } catch (error) {
        missing.push({ name, message: describeError(error) });
      }
    }
    const stages = source.files === source.stages ? source.stages : undefined;
    return { name: basename(resolve(source.name)), files, missing, stages };
  });
  showProgress('');
  return { launch: { ...launch, folders }, contents };
}

/** One dump of each run, which open on their diff under `note`. */
export async function pairPayload(
  sources: readonly Source[],
  dumps: readonly string[],
  note: string,
  flags: LaunchFlags,
): Promise<Payload> {
  const { launch, contents, pack } = await startPacking(flags);
  const files = sources.map((source, i) => pack(source, dumps[i], source.pathOf(dumps[i])));
  return { launch: { ...launch, files, note }, contents };
}
