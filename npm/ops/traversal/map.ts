import { checkedSwitch, checkOptionNames } from '../../base/arguments.js';
import { IrlensError, prefixed } from '../../base/errors.js';
import { Path } from '../../base/path.js';
import type { Loaded, Value } from '../../base/value.js';
import { rebuildNode } from '../../codec/construct.js';
import { emptyLike, writeSlot } from '../../codec/snapshot.js';
import { containerFrom } from '../../model/containers.js';
import { Float, float, isIntNumber } from '../../model/float.js';
import { isNode } from '../../model/node.js';
import {
  findTag,
  IR_ENTRIES,
  isPlainObject,
  tagOfObject,
  unusableValue,
} from '../../model/slots.js';
import { hasChildren, isMapping, Tag } from '../../wasm/layout.js';
import { type Cursor, isPreOrder, Repeats, withCursor } from './cursor.js';
import type { Callback, Handlers, Selector } from './selectors.js';
import { type Level, pathTo } from './trail.js';
import { SKIP } from './walk.js';

/** The options of `structuralMap`. */
export interface MapOptions {
  /** By default `post`: a callback gets a value whose children are already rewritten. */
  order?: 'pre' | 'post';
  /** Changes unfrozen containers that are reached once, instead of copying them. */
  inPlace?: boolean;
}

/** Twice the depth that every operation supports. */
const MOST_NESTED_REPLACEMENTS = 2_000_000;

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

function placed(error: unknown, level: Level): unknown {
  if (!(error instanceof IrlensError)) return error;
  const path = new Path(
    [...pathTo(level, null).steps, ...(error.path?.steps ?? [])],
    error.path?.value,
  );
  const message = error.message.replace(/^<root>\S*: /, '');
  return prefixed(new IrlensError(error.code, message), path.toShortString(), path);
}

function rebuilt(source: object, slots: Value[], inPlace: boolean): object {
  if (isNode(source)) return rebuildNode(source, slots);
  const tag = tagOfObject(source);
  if (!inPlace && !isPlainObject(source)) return containerFrom(tag, slots);
  const target = inPlace ? source : emptyLike(source, tag);
  const stride = isMapping(tag) ? 2 : 1;
  for (let slot = stride - 1; slot < slots.length; slot += stride)
    writeSlot(target, slots, slot, slots[slot]);
  return target;
}

class Rewrite {
  /** What each node or container became, for its later occurrences. */
  readonly #results = new Map<object, Value>();
  /** The levels that show a callback's result in place of the input. */
  readonly #replaced = new Set<Level>();

  constructor(
    private readonly cursor: Cursor,
    private readonly preOrder: boolean,
    private readonly inPlace: boolean,
  ) {}

  run(): Value {
    const { cursor } = this;
    const leave = (level: Level): void => {
      this.#leave(level);
    };
    const enter = (level: Level): void => {
      level.isReusable =
        (level.parent?.isReusable ?? this.inPlace) &&
        !level.isShared &&
        isMutableContainer(level.value);
    };
    enter(cursor.level);
    while (cursor.advance(leave, enter)) {
      const { level } = cursor;
      if (cursor.callback === undefined)
        level.result = this.#earlierResult(level.original as object);
      else if (this.preOrder) this.#visitBeforeChildren(level);
      else level.result = this.#resultOf(level, cursor.call(this.#current(level)));
    }
    return this.#current(cursor.level);
  }

  #earlierResult(original: object): Value {
    return this.#results.has(original) ? this.#results.get(original) : original;
  }

  #visitBeforeChildren(level: Level): void {
    const answer = this.cursor.call(level.value);
    const result = this.#resultOf(level, answer);
    if (answer === SKIP) this.cursor.skipChildren();
    if (Object.is(result, level.value)) return;
    level.result = level.value = result;
    level.isReusable = false;
    if (!isObject(result) || !hasChildren(tagOfObject(result))) {
      this.cursor.skipChildren();
      return;
    }
    if (this.#replaced.add(level).size > MOST_NESTED_REPLACEMENTS) {
      throw new IrlensError(
        'limit',
        "a pre-order rewrite keeps matching inside its own results; use order: 'post'",
      );
    }
    try {
      this.cursor.descendInto(result);
    } catch (error) {
      throw placed(error, level);
    }
  }

  #resultOf(level: Level, answer: unknown): Value {
    const given = level.result;
    if (answer === undefined || answer === SKIP) return given;
    if (this.cursor.isFloat && typeof answer === 'number') {
      if (Object.is(answer, given instanceof Float ? given.value : given)) return given;
      return isIntNumber(answer) ? float(answer) : answer;
    }
    const isUsable = isObject(answer)
      ? findTag(answer) !== undefined
      : !['function', 'symbol'].includes(typeof answer);
    if (!isUsable) throw placed(unusableValue(answer), level);
    return answer;
  }

  /** The level's value with the changes to its children applied. */
  #current(level: Level): Value {
    const slots = level.changedSlots;
    if (slots === undefined) return level.result;
    level.changedSlots = undefined;
    try {
      return (level.result = rebuilt(level.value as object, slots, level.isReusable));
    } catch (error) {
      throw placed(error, level);
    }
  }

  #leave(level: Level): void {
    const result = this.#current(level);
    const { original, parent } = level;
    if (this.preOrder) this.#replaced.delete(level);
    if (parent === undefined || Object.is(result, original)) return;
    if (isObject(original)) this.#results.set(original, result);
    (parent.changedSlots ??= [...parent.slots])[level.slot] = result;
  }
}

function isMutableContainer(value: Value): boolean {
  if (!isObject(value) || Object.isFrozen(value) || IR_ENTRIES in value) return false;
  const tag = tagOfObject(value);
  return tag !== Tag.Object && hasChildren(tag);
}

/**
 * Rewrites `root` with what the callbacks return; `undefined` keeps a value. What does not change
 * is shared with the input, and a node that occurs many times is rewritten once.
 */
export function structuralMap<const Selectors extends readonly Selector[]>(
  root: Value,
  handlers: Handlers<Selectors> | Callback,
  options?: MapOptions,
): Loaded;
/**
 * With the type of the result stated: `structuralMap<Func>(...)`. TypeScript then infers nothing
 * else, so a callback's value is `any` unless its type is stated too.
 */

export function structuralMap<Result>(
  root: Value,
  handlers: readonly (readonly [Selector, Callback])[] | Callback,
  options?: MapOptions,
): Result;
export function structuralMap(root: Value, handlers: unknown, options: MapOptions = {}): Loaded {
  checkOptionNames(options, ['order', 'inPlace']);
  const preOrder = isPreOrder(options.order);
  const inPlace = checkedSwitch('inPlace', options.inPlace);
  return withCursor(root, handlers, preOrder, Repeats.Report, (cursor) =>
    new Rewrite(cursor, preOrder, inPlace).run(),
  );
}
