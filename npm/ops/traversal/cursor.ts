import { badArgument } from '../../base/errors.js';
import type { Value } from '../../base/value.js';
import { type Encoder, withEncoder } from '../../codec/encoder.js';
import { Float } from '../../model/float.js';
import { Tag } from '../../wasm/layout.js';
import { type Callback, parseHandlers } from './selectors.js';
import { LazyVisit, Level } from './trail.js';

/** The core's Cursor::Repeats. */
export const enum Repeats {
  Visit,
  PassOver,
  Report,
}

/** The ints that the core reports at each stop. */
const enum Report {
  Selector,
  Tag,
  Region,
  LevelsKept,
  Depth,
  Levels,
}

export function isPreOrder(order: unknown = 'post'): boolean {
  if (order !== 'pre' && order !== 'post') throw badArgument('order', "'pre' or 'post'", order);
  return order === 'pre';
}

/** Follows the core's cursor through the JavaScript values. */
export class Cursor {
  level: Level;
  /** Undefined where a rewrite meets a node again. */
  callback: Callback | undefined = undefined;
  isFloat = false;
  #depth = 0;
  #region = 0;

  constructor(
    root: Value,
    private readonly encoder: Encoder,
    private readonly callbacks: readonly Callback[],
  ) {
    this.level = new Level(root, undefined, 0, false);
  }

  /** Moves to the next selected value, reporting each level on the way. False when none is left. */
  advance(onLeave?: (level: Level) => void, onEnter?: (level: Level) => void): boolean {
    const { runtime } = this.encoder.arena;
    const at = runtime.settle(runtime.core.advanceCursor()) >>> 2;
    const { ints } = runtime;
    // Copied first: leaving a level may build nodes, and so move memory.
    const levels: number[] = [];
    let kept = 0;
    if (at !== 0) {
      const selector = ints[at + Report.Selector];
      this.callback = selector < 0 ? undefined : this.callbacks[selector];
      this.isFloat = ints[at + Report.Tag] === (Tag.Float as number);
      this.#region = ints[at + Report.Region];
      kept = ints[at + Report.LevelsKept];
      for (let i = 0; i < ints[at + Report.Depth] - kept; i++)
        levels.push(ints[at + Report.Levels + i]);
    }
    for (; this.#depth > kept; this.#depth--) {
      onLeave?.(this.level);
      this.level = this.level.parent ?? this.level;
    }
    for (const entry of levels) {
      this.level = this.level.child(entry >> 1, (entry & 1) === 1);
      this.#depth++;
      onEnter?.(this.level);
    }
    return at !== 0;
  }

  /** Runs the callback of this stop. It gets any float as a plain number. */
  call(value: Value): unknown {
    const { callback } = this;
    const argument = value instanceof Float ? value.value : value;
    return callback?.(argument, new LazyVisit(this.#region, this.level, argument));
  }

  skipChildren(): void {
    this.encoder.arena.runtime.core.skipChildren();
  }

  descendInto(replacement: object): void {
    const { arena } = this.encoder;
    arena.runtime.core.replaceCurrent(arena.extend(() => this.encoder.encode(replacement)));
  }
}

export function withCursor<T>(
  root: Value,
  handlers: unknown,
  preOrder: boolean,
  repeats: Repeats,
  drive: (cursor: Cursor) => T,
): T {
  const { selectors, callbacks } = parseHandlers(handlers);
  return withEncoder([root], (encoder) => {
    const { runtime } = encoder.arena;
    encoder.keepsAllSharing = repeats !== Repeats.Visit;
    runtime.core.openCursor(encoder.encode(root), encoder.encode(selectors), preOrder, repeats);
    runtime.settle(undefined);
    try {
      encoder.arena.pin();
      return drive(new Cursor(root, encoder, callbacks));
    } finally {
      runtime.core.closeCursor();
    }
  });
}
