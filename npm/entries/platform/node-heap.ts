// How full V8's heap is.
import { createRequire } from 'node:module';
import type * as V8 from 'node:v8';
import type * as Vm from 'node:vm';

const MIB = 2 ** 20;
const YOUNG_GENERATION = 48 * MIB;
/** V8 gives up when collections keep leaving more than this share in use. */
const FULL = 0.8;
/** Higher, so that a heap just short of full is not collected at every check. */
const WORTH_COLLECTING = 0.85;

/** Loading these modules at the start would slow every small job. */
const builtIn = (name: string): unknown => createRequire(__filename)(name);

let v8: typeof V8 | undefined;
let collect: (() => void) | undefined;
let flagLimit: number | undefined;

/** V8 reports only the sum of both generations, and the young one's size varies. */
function limitFromFlags(): number {
  const flags = [process.env.NODE_OPTIONS, ...process.execArgv].join(' ');
  const given = [...flags.matchAll(/--max[-_]old[-_]space[-_]size=(\d+)/g)].at(-1)?.[1];
  return Number(given) * MIB || Infinity;
}

function collector(engine: typeof V8): () => void {
  const fromNewContext = () =>
    (builtIn('node:vm') as typeof Vm).runInNewContext('globalThis.gc') as (() => void) | undefined;
  const exposed = fromNewContext();
  if (exposed !== undefined) return exposed;
  engine.setFlagsFromString('--expose-gc');
  const gc = fromNewContext();
  engine.setFlagsFromString('--no-expose-gc');
  return gc ?? (() => undefined);
}

export function heapHasRoom(bytes: number): boolean {
  v8 ??= builtIn('node:v8') as typeof V8;
  const { heap_size_limit: total, used_heap_size: used } = v8.getHeapStatistics();
  const limit = Math.min(
    (flagLimit ??= limitFromFlags()),
    Math.max(total - YOUNG_GENERATION, total / 4),
  );
  if (used + bytes < WORTH_COLLECTING * limit) return true;
  if (bytes > FULL * limit) return false;
  // What is in use includes garbage.
  (collect ??= collector(v8))();
  return v8.getHeapStatistics().used_heap_size + bytes < FULL * limit;
}
