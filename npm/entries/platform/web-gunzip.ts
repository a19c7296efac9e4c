import { Inflate } from 'pako';
import { unzipLimit, unzipsPast } from '../../base/limits.js';

/** The platform's own unzipper is asynchronous, and `load` is not. */
export function gunzip(bytes: Uint8Array): Uint8Array {
  const limit = unzipLimit(bytes.length);
  const stream = new Inflate();
  let written = 0;
  stream.onData = (piece) => {
    if ((written += piece.length) > limit) throw unzipsPast(limit);
    stream.chunks.push(piece);
  };
  if (!stream.push(bytes, true)) throw new Error(stream.msg);
  return stream.result;
}
