import { badArgument, IrlensError } from '../base/errors.js';
import { checkInputSize } from '../base/limits.js';
import { allocating, isAllocationFailure, joinBytes } from '../base/memory.js';
import { utf8Length, writeUtf8 } from '../base/utf8.js';
import { byteView } from '../model/typed-array.js';
import { runtime } from '../wasm/runtime.js';

/** The contents of a file: text, or bytes in UTF-8 or UTF-16, gzipped or not. */
export type Input = string | ArrayBufferView | ArrayBuffer;

const UTF16_STEP_BYTES = 2 ** 18;

export function isInput(value: unknown): value is Input {
  return (
    typeof value === 'string' ||
    ArrayBuffer.isView(value) ||
    Object.prototype.toString.call(value) === '[object ArrayBuffer]'
  );
}

function gunzip(bytes: Uint8Array): Uint8Array {
  try {
    return runtime().platform.gunzip(bytes);
  } catch (error) {
    if (error instanceof IrlensError || isAllocationFailure(error)) throw error;
    const { message } = error as Error;
    throw new IrlensError('bad-gzip', `the gzip data is damaged or truncated: ${message}`);
  }
}

/** Every format starts with an ASCII character, which in UTF-16 comes with a zero byte. */
function utf16Order([first, second]: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return 'utf-16be';
  return undefined;
}

/** The platform's encoder is faster, but turns every lone surrogate into the same character. */
function encodeText(text: string): Uint8Array {
  if (!/\p{Surrogate}/u.test(text)) return runtime().platform.encodeText(text);
  const bytes = new Uint8Array(utf8Length(text));
  writeUtf8(text, bytes, 0);
  return bytes;
}

/** In steps, since the whole may be too long for a string. */
function fromUtf16(bytes: Uint8Array, order: 'utf-16le' | 'utf-16be'): Uint8Array {
  const { platform } = runtime();
  const decoder = platform.decoder(order);
  const pieces: Uint8Array[] = [];
  for (let at = 0; at < bytes.length;) {
    const step = bytes.subarray(at, (at += UTF16_STEP_BYTES));
    pieces.push(platform.encodeText(decoder.decode(step, { stream: at < bytes.length })));
  }
  return joinBytes(pieces);
}

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

const hasUtf8Mark = (bytes: Uint8Array): boolean =>
  bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;

/** Whether the core can take a file that starts with these three bytes as it is. */
export function isPlainUtf8(head: Uint8Array): boolean {
  return !isGzip(head) && utf16Order(head) === undefined && !hasUtf8Mark(head);
}

function toUtf8(input: Input): Uint8Array {
  if (typeof input === 'string') return encodeText(input);
  const stored = ArrayBuffer.isView(input) ? byteView(input) : new Uint8Array(input);
  checkInputSize(stored.length);
  const bytes = isGzip(stored) ? gunzip(stored) : stored;
  const order = utf16Order(bytes);
  return order === undefined ? bytes : fromUtf16(bytes, order);
}

/** As plain UTF-8 with no byte order mark. */
export function plainBytes(input: Input): Uint8Array {
  if (!isInput(input)) throw badArgument('the input', 'a string or bytes', input);
  const bytes = allocating(() => toUtf8(input));
  return hasUtf8Mark(bytes) ? bytes.subarray(3) : bytes;
}

/** Hands it to the core's next call. */
export function supplyInput(input: Input): void {
  runtime().setInput(plainBytes(input));
}
