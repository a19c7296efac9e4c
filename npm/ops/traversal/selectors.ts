import { badArgument } from '../../base/errors.js';
import type { Loaded, Value } from '../../base/value.js';
import { Dict, List } from '../../model/containers.js';
import { DataType } from '../../model/data-type.js';
import type { AnyNode } from '../../model/define.js';
import { Device } from '../../model/device.js';
import { findTypeOfClass, Node } from '../../model/node.js';
import { Shape } from '../../model/shape.js';
import { Tensor } from '../../model/tensor.js';
import type { TypedArray } from '../../model/typed-array.js';
import { Tag } from '../../wasm/layout.js';
import type { Visit } from './trail.js';

/** What a callback receives for each selector that is a word, such as `'int'`. */
interface ValueKinds {
  /** Typed as a number so that `n => n + 1` compiles, though an int past 2^53 is a bigint. */
  int: number;
  float: number;
  bool: boolean;
  string: string;
  bytes: Uint8Array;
  none: null | undefined;
  tensor: Tensor | TypedArray;
  dtype: DataType;
  device: Device;
  shape: Shape;
  array: readonly Value[];
  list: List;
  map: ReadonlyMap<Value, Value> | Readonly<Record<string, Value>>;
  dict: Dict;
  object: object;
  any: Loaded;
}

type AnyClass = abstract new (...parts: never[]) => object;
type OneSelector = keyof ValueKinds | AnyClass | (string & Record<never, never>);

/** A kind of value, a node class, a type key, or a list of these. Subtypes match too. */
export type Selector = OneSelector | readonly OneSelector[];

/** The type of the values that `S` selects. */
export type Selected<S> = S extends readonly (infer Each)[]
  ? Selected<Each>
  : S extends keyof ValueKinds
    ? ValueKinds[S]
    : S extends abstract new (...parts: never[]) => infer Instance
      ? Instance
      : AnyNode;

/** What a walk or a rewrite calls for each value that it selects. */
export type Callback<T = Loaded> = (value: T, visit: Visit) => unknown;

/** Pairs of a selector and its callback. The first pair that matches a value gets it. */
export type Handlers<Selectors extends readonly Selector[]> = {
  readonly [I in keyof Selectors]: readonly [Selectors[I], Callback<Selected<Selectors[I]>>];
};

const bits = (...tags: Tag[]): number => tags.reduce((mask: number, tag) => mask | (1 << tag), 0);

const TAGS_BY_WORD: Record<keyof ValueKinds, number> = {
  int: bits(Tag.Int, Tag.BigInt),
  float: bits(Tag.Float),
  bool: bits(Tag.Bool),
  string: bits(Tag.String),
  bytes: bits(Tag.Bytes),
  none: bits(Tag.None),
  tensor: bits(Tag.Tensor),
  dtype: bits(Tag.DataType),
  device: bits(Tag.Device),
  shape: bits(Tag.Shape),
  array: bits(Tag.Array),
  list: bits(Tag.List),
  map: bits(Tag.Map),
  dict: bits(Tag.Dict),
  object: bits(Tag.Object, Tag.Array, Tag.List, Tag.Map, Tag.Dict),
  any: 0xffff,
};

const TAGS_BY_SELECTOR = new Map<unknown, number>([
  ...Object.entries(TAGS_BY_WORD),
  ['ffi.Object', TAGS_BY_WORD.object],
  ['ffi.Array', TAGS_BY_WORD.array],
  ['ffi.List', TAGS_BY_WORD.list],
  ['ffi.Map', TAGS_BY_WORD.map],
  ['ffi.Dict', TAGS_BY_WORD.dict],
  ['ffi.Shape', TAGS_BY_WORD.shape],
  ['ffi.Tensor', TAGS_BY_WORD.tensor],
  ['ffi.String', TAGS_BY_WORD.string],
  ['ffi.Bytes', TAGS_BY_WORD.bytes],
  [Node, bits(Tag.Object)],
  [List, TAGS_BY_WORD.list],
  [Dict, TAGS_BY_WORD.dict],
  [Tensor, TAGS_BY_WORD.tensor],
  [DataType, TAGS_BY_WORD.dtype],
  [Device, TAGS_BY_WORD.device],
  [Shape, TAGS_BY_WORD.shape],
]);

/** A selector as the core takes it: its tag bits, then its type keys. */
type CoreSelector = [number, ...string[]];

function toCoreSelector(selector: unknown): CoreSelector {
  const result: CoreSelector = [0];
  for (const each of Array.isArray(selector) ? (selector as unknown[]) : [selector]) {
    const tags = TAGS_BY_SELECTOR.get(each);
    const key = typeof each === 'string' ? each : findTypeOfClass(each)?.key;
    if (tags !== undefined) result[0] |= tags;
    else if (key !== undefined) result.push(key);
    else throw badArgument('a selector', "a node class, a type key or a word such as 'int'", each);
  }
  return result;
}

function isPair(value: unknown): value is [unknown, Callback] {
  return Array.isArray(value) && value.length === 2 && typeof value[1] === 'function';
}

export function parseHandlers(handlers: unknown): {
  selectors: CoreSelector[];
  callbacks: Callback[];
} {
  const pairs: unknown =
    typeof handlers === 'function' ? [['any', handlers]] : isPair(handlers) ? [handlers] : handlers;
  if (!Array.isArray(pairs) || !pairs.every(isPair)) {
    throw badArgument(
      'the callbacks',
      'a function or a list of [selector, function] pairs',
      handlers,
    );
  }
  return {
    selectors: pairs.map(([selector]) => toCoreSelector(selector)),
    callbacks: pairs.map(([, callback]) => callback),
  };
}
