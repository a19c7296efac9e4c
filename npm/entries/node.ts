// The entry for Node, where the core starts as the module loads.

import { Buffer } from 'node:buffer';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TextDecoder } from 'node:util';
import { badArgument } from '../base/errors.js';
import { watchHeap } from '../base/memory.js';
import type { Loaded } from '../base/value.js';
import { SCHEMA_FILE, withBestSchema } from '../ops/load/found-schema.js';
import { checkLoadOptions, type LoadOptions, loadSupplied } from '../ops/load/io.js';
import { startRuntime } from '../wasm/runtime.js';
import { internal as shared } from './internal.js';
import { readFile, withFile } from './platform/node-file.js';
import { gunzip } from './platform/node-gunzip.js';
import { heapHasRoom } from './platform/node-heap.js';

export * from './index.js';

startRuntime(readFileSync(join(__dirname, 'core.wasm')), {
  gunzip,
  encodeText: (text) => Buffer.from(text),
  decodeText: (bytes, encoding, fatal) => new TextDecoder(encoding, { fatal }).decode(bytes),
});
watchHeap(heapHasRoom);

/** Does nothing on Node. It is here so that the same code runs in a browser. */
export function init(source?: unknown): Promise<void>;
export function init(): Promise<void> {
  return Promise.resolve();
}

/**
 * The contents of the schema file in the same folder as a dump, if there is one.
 * @deprecated `loadFile` finds this file by itself.
 */
export function schemaBeside(path: string | URL): Uint8Array | undefined {
  const file = join(
    dirname(typeof path === 'string' ? path : fileURLToPath(path.href)),
    SCHEMA_FILE,
  );
  // Nobody asked for it, so a FIFO of that name is not waited for.
  return existsSync(file) && statSync(file).isFile() ? readFile(file) : undefined;
}

/** @internal */
export const internal = { ...shared, schemaBeside };

/** Loads a file, by default with the `irlens-schema.json` beside it. Errors start with its path. */
export function loadFile(path: string | URL, options: LoadOptions = {}): Loaded {
  if (typeof path !== 'string' && typeof (path as Partial<URL> | undefined)?.href !== 'string') {
    throw badArgument('the path', 'a string or a file URL', path);
  }
  checkLoadOptions(options);
  const name = options.name ?? String(path);
  return withFile(path, name, (file): unknown => {
    const supply = (): void => {
      if (options.pick === undefined) file.checkSize();
      file.supply();
    };
    const read = (chosen: LoadOptions): Loaded => loadSupplied(supply, chosen);
    return withBestSchema(read, { ...options, name }, () => schemaBeside(path));
  });
}
