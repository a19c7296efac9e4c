// Turns a shortage of JavaScript's memory into an IrlensError.
import { IrlensError } from './errors.js';

/** Smaller requests are added up, because asking the engine is slow. */
const BYTES_BETWEEN_CHECKS = 2 ** 20;

let heapHasRoom: (bytes: number) => boolean = () => true;
let unchecked = 0;

/** Only some hosts can say how full their heap is. */
export function watchHeap(hasRoom: (bytes: number) => boolean): void {
  heapHasRoom = hasRoom;
}

/** Call it before making objects of about this size: a full heap ends the process, uncaught. */
export function claimHeap(bytes: number): void {
  if ((unchecked += bytes) < BYTES_BETWEEN_CHECKS) return;
  unchecked = 0;
  if (heapHasRoom(bytes + BYTES_BETWEEN_CHECKS)) return;
  throw new IrlensError(
    'out-of-memory',
    "out of memory: JavaScript's heap is full; --max-old-space-size raises its limit",
  );
}

/** Tests the error's name, since `instanceof` fails on an error from another realm. */
export function isAllocationFailure(error: unknown): boolean {
  const { name, code } = error as { name?: unknown; code?: unknown };
  return name === 'RangeError' || code === 'ERR_MEMORY_ALLOCATION_FAILED' || code === 'Z_MEM_ERROR';
}

/** Runs `make`, whose buffers may not fit in memory. */
export function allocating<T>(make: () => T): T {
  try {
    return make();
  } catch (error) {
    if (!isAllocationFailure(error)) throw error;
    throw new IrlensError('out-of-memory', `out of memory: ${(error as Error).message}`);
  }
}

export function joinBytes(pieces: readonly Uint8Array[]): Uint8Array {
  const size = pieces.reduce((sum, { length }) => sum + length, 0);
  const whole = allocating(() => new Uint8Array(size));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
