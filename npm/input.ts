import { runtime } from './core/runtime.js';
import { utf8Length, writeUtf8 } from './core/utf8.js';
import { badArgument, IrlensError } from './errors.js';
import { byteView } from './values/tensor.js';

/** The contents of a file: text, or bytes in UTF-8 or UTF-16, gzipped or not. */
export type Input = string | ArrayBufferView | ArrayBuffer;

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
    const { name, message } = error as Error;
    if (name === 'RangeError')
      throw new IrlensError('limit', `it is too large to unzip: ${message}`);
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

/** Plain UTF-8 with no byte order mark. */
export function toUtf8(input: Input): Uint8Array {
  if (!isInput(input)) throw badArgument('the input', 'a string or bytes', input);
  const { platform } = runtime();
  let bytes: Uint8Array;
  if (typeof input === 'string') {
    bytes = encodeText(input);
  } else {
    bytes = ArrayBuffer.isView(input) ? byteView(input) : new Uint8Array(input);
    if (bytes[0] === 0x1f && bytes[1] === 0x8b) bytes = gunzip(bytes);
    const order = utf16Order(bytes);
    if (order !== undefined) bytes = platform.encodeText(platform.decodeText(bytes, order));
  }
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}
