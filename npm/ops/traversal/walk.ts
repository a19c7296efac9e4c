import { checkedSwitch, checkOptionNames } from '../../base/arguments.js';
import type { Loaded, Value } from '../../base/value.js';
import { isPreOrder, Repeats, withCursor } from './cursor.js';
import type { Callback, Handlers, Selector } from './selectors.js';

/** Returned from a pre-order callback, leaves out the value's children. */
export const SKIP = Symbol('irlens.SKIP');

/** Returned from a walk's callback, stops the walk and becomes its result. */
export class VisitInterrupt<T = Loaded> {
  readonly value: T;

  constructor(value?: T) {
    this.value = value as T;
  }
}

/** The options of `structuralWalk`. */
export interface WalkOptions {
  /** By default `post`: children first. */
  order?: 'pre' | 'post';
  /** Visits a shared node or container only where it first occurs. */
  once?: boolean;
}

/** Calls back for each selected value under `root`. Map keys and ignored fields are left out. */
export function structuralWalk<const Selectors extends readonly Selector[]>(
  root: Value,
  handlers: Handlers<Selectors> | Callback,
  options: WalkOptions = {},
): VisitInterrupt | undefined {
  checkOptionNames(options, ['order', 'once']);
  const preOrder = isPreOrder(options.order);
  const repeats = checkedSwitch('once', options.once) ? Repeats.PassOver : Repeats.Visit;
  return withCursor(root, handlers, preOrder, repeats, (cursor) => {
    while (cursor.advance()) {
      const result = cursor.call(cursor.level.value);
      if (result instanceof VisitInterrupt) return result;
      if (result === SKIP && preOrder) cursor.skipChildren();
    }
    return undefined;
  });
}
