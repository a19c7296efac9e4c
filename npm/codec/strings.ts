// Strings as the core stores them: in WTF-8, which is UTF-8 that also keeps lone surrogates apart.
import { Wtf8Decoder, Wtf8Encoder } from '@cto.af/wtf8';
import { checkStringSize } from '../base/limits.js';
import { allocating, claimHeap } from '../base/memory.js';
import type { Arena } from '../wasm/arena.js';
import { type Bits, Tag } from '../wasm/layout.js';

const encoder = new Wtf8Encoder();
const decoder = new Wtf8Decoder('wtf-8', { ignoreBOM: true });

/** What a decoder makes of bytes that are not UTF-8. */
const DOUBTFUL = /[\ud800-\udfff\ufffd]/;

export function addString(arena: Arena, text: string): Bits {
  return arena.addBytes(Tag.String, encoder.encode(text));
}

function spells(text: string, bytes: Uint8Array): boolean {
  const spelling = encoder.encode(text);
  return spelling.length === bytes.length && spelling.every((byte, i) => byte === bytes[i]);
}

/** Bytes that no string spells are given as they are, so that no two read alike. */
export function readString(bytes: Uint8Array): string | Uint8Array {
  checkStringSize(bytes.length);
  // The string is built in pieces, which are then joined.
  claimHeap(2 * bytes.length);
  const text = decoder.decode(bytes);
  return !DOUBTFUL.test(text) || spells(text, bytes) ? text : allocating(() => bytes.slice());
}
