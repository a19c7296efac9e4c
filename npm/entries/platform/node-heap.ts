// How full V8's heap is.
import { createRequire } from 'node:module';
import type * as V8 from 'node:v8';

/** V8's limit includes it, but what lives long cannot stay there. */
const YOUNG_GENERATION = 48 * 2 ** 20;
/** V8 gives up when collections keep leaving more than this share in use. */
const FULL = 0.8;
/** A refused call leaves garbage. V8 collects it at the latest halfway from there to the limit. */
const FULL_AFTER_REFUSAL = (FULL + 1) / 2;

let v8: typeof V8 | undefined;
let hasRefused = false;

export function heapHasRoom(bytes: number): boolean {
  // Loading it at the start would slow every small job.
  v8 ??= createRequire(__filename)('node:v8') as typeof V8;
  const { heap_size_limit: total, used_heap_size: used } = v8.getHeapStatistics();
  const share = (used + bytes) / Math.max(total - YOUNG_GENERATION, total / 4);
  const hasRoom = share < (hasRefused ? FULL_AFTER_REFUSAL : FULL);
  hasRefused = share >= FULL;
  return hasRoom;
}
