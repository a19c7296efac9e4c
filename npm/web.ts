// The entry for browsers and bundlers.

import { gunzipSync } from 'fflate';
import { startRuntime } from './core/runtime.js';
import { IrlensError } from './errors.js';

export * from './index.js';

let started: Promise<void> | undefined;

async function start(): Promise<void> {
  const url = new URL('./core.wasm', import.meta.url);
  const response = await fetch(url);
  if (!response.ok) throw new IrlensError('io', `${url.href}: HTTP status ${response.status}`);
  startRuntime(new Uint8Array(await response.arrayBuffer()), {
    gunzip: (bytes) => gunzipSync(bytes),
    encodeText: (text) => new TextEncoder().encode(text),
    decodeText: (bytes, encoding) => new TextDecoder(encoding).decode(bytes),
  });
}

/** Fetches and starts the core. Await it once before any other call. */
export function init(): Promise<void> {
  return (started ??= start().catch((error: unknown) => {
    started = undefined;
    throw error;
  }));
}
