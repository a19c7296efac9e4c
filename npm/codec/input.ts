// Turns the contents of a file into the plain UTF-8 that the core reads.
import { badArgument, IrlensError } from '../base/errors.js';
import { checkInputSize, MAX_TEXT_BYTES } from '../base/limits.js';
import { allocating, isAllocationFailure } from '../base/memory.js';
import { asEscape } from '../base/terminal.js';
import { byteView } from '../model/typed-array.js';
import { runtime } from '../wasm/runtime.js';

/** The contents of a file: text, or bytes in UTF-8 or UTF-16, gzipped or not. */
export type Input = string | ArrayBufferView | ArrayBuffer;

export function isInput(value: unknown): value is Input {
  return (
    typeof value === 'string' ||
    ArrayBuffer.isView(value) ||
    Object.prototype.toString.call(value) === '[object ArrayBuffer]'
  );
}

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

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
  if (first === 0xff ? second === 0xfe : first > 0 && second === 0) return 'utf-16le';
  return (first === 0xfe ? second === 0xff : first === 0 && second > 0) ? 'utf-16be' : undefined;
}

function decode(bytes: Uint8Array, order: 'utf-16le' | 'utf-16be'): string {
  try {
    return runtime().platform.decodeText(bytes, order, /* fatal: */ true);
  } catch (error) {
    throw new IrlensError('syntax', `it cannot be read as UTF-16: ${(error as Error).message}`);
  }
}

/** The platform would make one character of all lone surrogates, so they go as escapes. */
const encode = (text: string): Uint8Array =>
  runtime().platform.encodeText(text.replace(/\p{Surrogate}/gu, asEscape));

function toUtf8(input: Input): Uint8Array {
  if (typeof input === 'string') return encode(input);
  const stored = ArrayBuffer.isView(input) ? byteView(input) : new Uint8Array(input);
  checkInputSize(stored.length);
  const bytes = isGzip(stored) ? gunzip(stored) : stored;
  const order = utf16Order(bytes);
  return order === undefined ? bytes : encode(decode(bytes, order));
}

/** As plain UTF-8 with no byte order mark. */
export function plainBytes(input: Input): Uint8Array {
  if (!isInput(input)) throw badArgument('the input', 'a string or bytes', input);
  const bytes = allocating(() => toUtf8(input));
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}

/** Hands it to the core's next call. */
export function supplyInput(input: Input): void {
  runtime().setInput(plainBytes(input));
}

/** The same for bytes that `fill` writes straight into the core, where plain text then stays. */
export function supplyInPlace(size: number, fill: (room: Uint8Array) => void): void {
  const room = runtime().inputBuffer(size);
  fill(room);
  const plain = plainBytes(room);
  if (plain.buffer !== room.buffer) runtime().setInput(plain);
  else if (plain.length < size) runtime().setInput(allocating(() => plain.slice()));
}

/** Refuses from its first bytes a file that is too long to be a program's text, and is not JSON. */
export function checkTextSize(head: Uint8Array, size: number): void {
  if (size <= MAX_TEXT_BYTES || isGzip(head) || utf16Order(head) !== undefined) return;
  if (/^\s*([{[]|$)/.test(runtime().text(head))) return;
  throw new IrlensError('limit', 'the text is longer than the limit of 512 MiB');
}
