// What a loaded container must satisfy to become a JavaScript one.
import { IrlensError } from '../base/errors.js';
import { claimHeap } from '../base/memory.js';
import type { Value } from '../base/value.js';

const MAX_ITEMS = 2 ** 26;
const MAX_ENTRIES = 2 ** 24;
/** Heap bytes for each item or entry, counting the spare room of a growing array or Map. */
const BYTES_PER_ITEM = 24;
const BYTES_PER_ENTRY = 128;

const LONGEST_HASHED_STRING = 16_383;
const MOST_KEYS_OF_ONE_HASH = 256;

export function claimContainer(slotCount: number, isMapping: boolean): void {
  const count = isMapping ? slotCount / 2 : slotCount;
  const [most, bytes, unit] = isMapping
    ? [MAX_ENTRIES, BYTES_PER_ENTRY, 'entries']
    : [MAX_ITEMS, BYTES_PER_ITEM, 'items'];
  if (count > most) {
    throw new IrlensError(
      'limit',
      `a container of ${count} ${unit} is too large to read in JavaScript; the limit is ${most}`,
    );
  }
  claimHeap(count * bytes);
}

const scratch = new DataView(new ArrayBuffer(8));

/** Thomas Wang's two integer hashes, which V8 applies to numbers with no seed. */
function hashOfInt32(key: number): number {
  key = ~key + (key << 15);
  key = Math.imul(key ^ (key >>> 12), 5);
  key = Math.imul(key ^ (key >>> 4), 2057);
  return key ^ (key >>> 16);
}

function hashOfWord(word: bigint): number {
  let key = BigInt.asUintN(64, ~word + (word << 18n));
  key = BigInt.asUintN(64, (key ^ (key >> 31n)) * 21n);
  key = BigInt.asUintN(64, (key ^ (key >> 11n)) * 65n);
  return Number(BigInt.asIntN(32, key ^ (key >> 22n)));
}

/** Undefined where V8's hash is seeded or random, so that a file cannot steer it. */
function foreseeableHash(key: Value): number | undefined {
  if (typeof key === 'string') return key.length > LONGEST_HASHED_STRING ? key.length : undefined;
  if (typeof key === 'bigint') return hashOfWord(BigInt.asUintN(64, key < 0n ? -key : key));
  if (typeof key !== 'number') return undefined;
  if (key === (key | 0)) return hashOfInt32(key);
  scratch.setFloat64(0, key);
  return hashOfWord(scratch.getBigUint64(0));
}

/** Refuses keys that were chosen to share a bucket of V8's Map, whose filling would be quadratic. */
export function checkKeySpread(slots: readonly Value[]): void {
  const entryCount = slots.length / 2;
  if (entryCount <= MOST_KEYS_OF_ONE_HASH) return;
  // No more buckets than V8 has, at two entries each.
  const counts = new Uint16Array(2 ** (30 - Math.clz32(entryCount)));
  for (let i = 0; i < slots.length; i += 2) {
    const hash = foreseeableHash(slots[i]);
    if (hash === undefined || ++counts[hash & (counts.length - 1)] <= MOST_KEYS_OF_ONE_HASH)
      continue;
    throw new IrlensError(
      'limit',
      `more than ${MOST_KEYS_OF_ONE_HASH} keys of one map would collide in a JavaScript Map`,
    );
  }
}
