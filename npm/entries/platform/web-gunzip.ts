import { Gunzip } from 'fflate';
import { unzipLimit, unzipsPast } from '../../base/limits.js';
import { joinBytes } from '../../base/memory.js';

/** Kept small: one step can unzip to a thousand times its size before the limit is checked. */
const STEP_BYTES = 2 ** 16;
const SMALLEST_GZIP = 20;

/** In steps, because fflate's one-call form trusts the size that the data states. */
export function gunzip(bytes: Uint8Array): Uint8Array {
  const pieces: Uint8Array[] = [];
  let [read, written] = [0, 0];
  const stream = new Gunzip((piece) => {
    written += piece.length;
    if (written > unzipLimit(read)) throw unzipsPast(unzipLimit(read));
    pieces.push(piece);
  });
  while (read < bytes.length) {
    const step = bytes.subarray(read, read + STEP_BYTES);
    read += step.length;
    stream.push(step, read === bytes.length);
  }
  if (written === 0 && bytes.length < SMALLEST_GZIP) throw new Error('unexpected end of file');
  return joinBytes(pieces);
}
