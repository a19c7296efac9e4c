import { IrlensError } from '../../base/errors.js';
import { claimHeap } from '../../base/memory.js';
import { Path, type Step } from '../../base/path.js';
import type { Value } from '../../base/value.js';
import { isNode, stateOf } from '../../model/node.js';
import { stepInto } from '../../model/paths.js';
import { slotsOf } from '../../model/slots.js';

/** Whether a value lies in a field that defines variables, and with which of the two `def` roles. */
export type DefRegion = 'none' | 'recursive' | 'non-recursive';

/** What a callback is told beside the value. It stays valid after the callback returns. */
export interface Visit {
  readonly defRegion: DefRegion;
  readonly path: Path;
}

/** The heap that a Level takes, counting the copy of its value that a rewrite may make. */
const BYTES_PER_LEVEL = 256;

/** One level of the way from the root to where the core's cursor stands. */
export class Level {
  /** The value whose children are visited: the original, or its pre-order replacement. */
  value: Value;
  /** For a rewrite: what it has become so far. */
  result: Value;
  /** For a rewrite: its slots, once one of them has changed. */
  changedSlots: Value[] | undefined = undefined;
  /** For a rewrite: whether it may be changed in place. */
  isReusable = false;
  #slots: readonly Value[] | undefined = undefined;

  constructor(
    readonly original: Value,
    readonly parent: Level | undefined,
    readonly slot: number,
    readonly isShared: boolean,
  ) {
    this.result = this.value = original;
  }

  get slots(): readonly Value[] {
    if (typeof this.value !== 'object' || this.value === null) {
      throw new IrlensError('bad-value', 'a callback changed the value that is being traversed');
    }
    return (this.#slots ??= slotsOf(this.value));
  }

  child(slot: number, isShared: boolean): Level {
    const value = isNode(this.value) ? stateOf(this.value).slot(slot) : this.slots[slot];
    claimHeap(BYTES_PER_LEVEL);
    return new Level(value, this, slot, isShared);
  }
}

function stepsTo(end: Level): Step[] {
  const steps: Step[] = [];
  for (let level = end; level.parent !== undefined; level = level.parent) {
    const { parent } = level;
    steps.push(
      stepInto(parent.value as object, isNode(parent.value) ? [] : parent.slots, level.slot),
    );
  }
  return steps.reverse();
}

/** Steps are worked out only when they are read, or a deep walk would be quadratic. */
export function pathTo(level: Level, value: Value): Path {
  let steps: Step[] | undefined;
  return Object.defineProperty(new Path([], value), 'steps', {
    get: () => (steps ??= stepsTo(level)),
  });
}

/** In the order of the core's Region. */
const REGIONS = ['none', 'non-recursive', 'recursive'] as const;

export class LazyVisit implements Visit {
  readonly defRegion: DefRegion;
  readonly #level: Level;
  readonly #value: Value;

  constructor(region: number, level: Level, value: Value) {
    this.defRegion = REGIONS[region];
    this.#level = level;
    this.#value = value;
  }

  get path(): Path {
    return pathTo(this.#level, this.#value);
  }
}
