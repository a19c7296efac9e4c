import { createRequire } from 'node:module';
import type * as Zlib from 'node:zlib';
import { unzipLimit, unzipsPast } from '../../base/limits.js';

export function gunzip(bytes: Uint8Array): Uint8Array {
  // Loading it at the start would slow every small job.
  const { gunzipSync } = createRequire(__filename)('node:zlib') as typeof Zlib;
  const limit = unzipLimit(bytes.length);
  try {
    return gunzipSync(bytes, { chunkSize: 2 ** 18, maxOutputLength: limit });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code === 'ERR_BUFFER_TOO_LARGE' ? unzipsPast(limit) : error;
  }
}
