// What a loaded container must satisfy to become a JavaScript one.
import { IrlensError } from '../base/errors.js';
import { claimHeap } from '../base/memory.js';

const MAX_ITEMS = 2 ** 26;
const MAX_ENTRIES = 2 ** 24;
/** Heap bytes for each item or entry, counting the spare room of a growing array or Map. */
const BYTES_PER_ITEM = 24;
const BYTES_PER_ENTRY = 128;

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
