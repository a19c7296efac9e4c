// The built explorer, which lies beside the CLI, and what the CLI adds to its page.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { saveBytes } from 'irlens';
import type { Launch, LaunchFile } from '../../entries/launch.js';
import { type COMPARE_FLAGS, compareOptions } from '../compare-flags.js';
import { describeError } from '../errors.js';
import type { FlagValues } from '../flags.js';
import {
  checkInputFlags,
  displayName,
  DumpReader,
  foundSchema,
  type INPUT_FLAGS,
  readBytes,
  splitPick,
} from '../input.js';

export type LaunchFlags = FlagValues<typeof COMPARE_FLAGS & typeof INPUT_FLAGS>;

export interface Payload {
  readonly launch: Launch;
  /** By the addresses in `launch`, which are never made from a file's name. */
  readonly contents: ReadonlyMap<string, Uint8Array>;
}

export const PAGE = 'index.html';

export function readSite(): Map<string, Buffer> {
  const folder = join(__dirname, 'explorer');
  try {
    return new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
  } catch (error) {
    throw new Error(`${folder}: ${describeError(error)}`, { cause: error });
  }
}

export async function readPayload(files: readonly string[], flags: LaunchFlags): Promise<Payload> {
  checkInputFlags(flags);
  const contents = new Map<string, Uint8Array>();
  const listed: LaunchFile[] = [];
  for (const [i, file] of files.entries()) {
    const bytes = await readBytes(file);
    // The page opens whole files, so it gets a picked program as a saved graph.
    const isPicked = splitPick(file).pick !== undefined;
    contents.set(
      `files/${i}`,
      isPicked ? saveBytes(await (await DumpReader.create(flags)).read(file)) : bytes,
    );
    const found = flags.schema === undefined ? foundSchema(file) : undefined;
    if (found) contents.set(`schemas/${i}`, found);
    listed.push({
      name: displayName(file),
      address: `files/${i}`,
      schema: found && `schemas/${i}`,
    });
  }
  if (flags.schema !== undefined) contents.set('schema', await readBytes(flags.schema));
  const schema = contents.has('schema') ? 'schema' : undefined;
  const launch = { files: listed, schema, release: flags.release, options: compareOptions(flags) };
  return { launch, contents };
}

/** The page with `launch` in it, followed by `markup`. */
export function launchPage(page: string, launch: Launch, markup = ''): string {
  const json = JSON.stringify(launch).replaceAll('<', '\\u003c');
  const block = `<script type="application/json" id="launch">${json}</script>`;
  // A function, because `$` means something in a replacement string.
  return page.replace('<!--launch-->', () => block + markup);
}
