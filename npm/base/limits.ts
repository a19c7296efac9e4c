// The limits that JavaScript enforces. docs/reference/errors.md lists them with the core's.
import { IrlensError } from './errors.js';

export const MAX_INPUT_BYTES = 2 ** 31 - 1;

/** Of TVMScript or MLIR. The core has the same limit, but sees a file only once it is read. */
export const MAX_TEXT_BYTES = 2 ** 29 - 1;

/** V8's limit. Other engines allow more. */
const MAX_STRING_LENGTH = 2 ** 29 - 24;

/** Dumps shrink 10 to 30 times. Weights that are all zero shrink 1,000 times, as a bomb does. */
const MAX_UNZIP_RATIO = 100;
const UNZIPPED_AT_ANY_RATIO = 2 ** 29;

export function checkInputSize(size: number): void {
  if (size > MAX_INPUT_BYTES)
    throw new IrlensError('limit', 'it is larger than the limit of 2 GiB');
}

/** The most that this many bytes of gzip data may unzip to. */
export function unzipLimit(zipped: number): number {
  return Math.min(MAX_INPUT_BYTES, Math.max(UNZIPPED_AT_ANY_RATIO, MAX_UNZIP_RATIO * zipped));
}

export function unzipsPast(limit: number): IrlensError {
  return new IrlensError(
    'limit',
    limit === MAX_INPUT_BYTES
      ? 'it unzips to more than the limit of 2 GiB'
      : `it unzips to more than 512 MiB and ${MAX_UNZIP_RATIO} times its size; ` +
          'if it is a dump, unzip it first',
  );
}

export function checkStringSize(bytes: number, advice = ''): void {
  if (bytes <= MAX_STRING_LENGTH) return;
  throw new IrlensError('limit', `${bytes} bytes is too long for a string${advice}`);
}
