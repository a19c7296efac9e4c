import { constants, gunzipSync, type ZlibOptions } from 'node:zlib';
import { MAX_UNZIP_RATIO, unzipLimit, unzipsPast } from '../../base/limits.js';

const USUAL_CHUNK = 2 ** 18;
const SAMPLE_BYTES = 2 ** 20;

function unzipWithinLimit(bytes: Uint8Array, options: ZlibOptions): Uint8Array {
  const limit = unzipLimit(bytes.length);
  try {
    return gunzipSync(bytes, { ...options, maxOutputLength: limit });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code === 'ERR_BUFFER_TOO_LARGE' ? unzipsPast(limit) : error;
  }
}

/** With one chunk for the whole, zlib need not join them. The size in the trailer is only a hint. */
function chunkSizeFor(bytes: Uint8Array): number {
  if (bytes.length < 4) return USUAL_CHUNK;
  const stated = new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4, true);
  const isLikely =
    stated > bytes.length &&
    stated < Math.min(MAX_UNZIP_RATIO * bytes.length, unzipLimit(bytes.length));
  return isLikely ? Math.max(stated + 1, constants.Z_MIN_CHUNK) : USUAL_CHUNK;
}

export function gunzip(bytes: Uint8Array): Uint8Array {
  // The limit grows with the file, so test the start of a large one before unzipping it all.
  if (unzipLimit(bytes.length) > unzipLimit(SAMPLE_BYTES)) {
    unzipWithinLimit(bytes.subarray(0, SAMPLE_BYTES), {
      chunkSize: USUAL_CHUNK,
      finishFlush: constants.Z_SYNC_FLUSH,
    });
  }
  return unzipWithinLimit(bytes, { chunkSize: chunkSizeFor(bytes) });
}
