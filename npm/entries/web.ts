// The entry for browsers and bundlers.

import { badArgument, IrlensError } from '../base/errors.js';
import { byteView } from '../model/typed-array.js';
import { type Platform, startRuntime } from '../wasm/runtime.js';
import { gunzip } from './platform/web-gunzip.js';

export * from './index.js';

/** Where to fetch core.wasm from, or the file itself. */
export type CoreSource = string | URL | Response | ArrayBuffer | ArrayBufferView;

const BROWSER: Platform = {
  gunzip,
  encodeText: (text) => new TextEncoder().encode(text),
  decodeText: (bytes, encoding, fatal) => new TextDecoder(encoding, { fatal }).decode(bytes),
};

function defaultUrl(): string {
  // Bundlers recognize this very expression, and copy the file.
  const { href } = new URL('./core.wasm', import.meta.url);
  // Vite's dev server moves this module into its cache, and leaves core.wasm behind.
  return href.replace(/\/\.vite\/deps\/core\.wasm.*/, '/irlens/dist/core.wasm');
}

/** Unlike `instanceof`, this works on objects from another frame. */
function isA(value: unknown, className: string): boolean {
  return Object.prototype.toString.call(value) === `[object ${className}]`;
}

function addressOf(source: CoreSource): string | undefined {
  if (typeof source === 'string') return source;
  return isA(source, 'URL') ? (source as URL).href : undefined;
}

async function bytesOf(source: CoreSource): Promise<Uint8Array> {
  if (ArrayBuffer.isView(source)) return byteView(source);
  if (isA(source, 'ArrayBuffer')) return new Uint8Array(source as ArrayBuffer);
  const address = addressOf(source);
  if (address === undefined && !isA(source, 'Response')) {
    throw badArgument('the source of core.wasm', 'a URL, a Response or bytes', source);
  }
  const response = address === undefined ? (source as Response) : await fetch(address);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function start(given?: CoreSource | PromiseLike<CoreSource>): Promise<void> {
  let name = 'core.wasm';
  try {
    const source = (await given) ?? defaultUrl();
    // A bundler may have put the whole file in the URL.
    name = addressOf(source)?.slice(0, 200) ?? name;
    const bytes = (await bytesOf(source)).slice();
    // The glue starts synchronously and would lose the cause of a refusal. This reports it.
    await WebAssembly.compile(bytes);
    startRuntime(bytes, BROWSER);
  } catch (error) {
    if (error instanceof IrlensError) throw error;
    throw new IrlensError('io', `cannot start ${name}: ${String(error)}`);
  }
}

let started: Promise<void> | undefined;

/**
 * Starts the core, by default from the core.wasm beside this module. Await it before any other
 * call. Later calls share the first one's result, unless that failed.
 */
export function init(source?: CoreSource | PromiseLike<CoreSource>): Promise<void> {
  return (started ??= start(source).catch((error: unknown) => {
    started = undefined;
    throw error;
  }));
}
