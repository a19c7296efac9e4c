// Reads the tensors of other libraries.

import { badArgument, IrlensError } from '../base/errors.js';
import { DataType } from './data-type.js';
import { integerList } from './shape.js';
import { ARRAY_CLASSES, arrayClassFor, type TypedArray, typedArrayName } from './typed-array.js';

/** The data of a `Tensor`, and how its elements are laid out. */
export interface TensorInit {
  data: TypedArray;
  shape: Iterable<number | bigint>;
  /** By default, the element type of `data`. Another type reads the same bits. */
  dtype?: string | DataType;
  /** In elements. By default, compact and row-major. */
  strides?: Iterable<number | bigint> | null;
  /** From the start of `data` to the first element. */
  byteOffset?: number;
}

/** Data with a shape, as ndarray, onnxruntime or `TensorInit` spells it. */
export interface TensorSource extends Partial<Omit<TensorInit, 'data'>> {
  readonly data: ArrayLike<unknown> | { readonly length: number };
  /** onnxruntime's name for `shape`. */
  readonly dims?: Iterable<number | bigint>;
  /** onnxruntime's name for `dtype`. */
  readonly type?: string;
  /** ndarray's name for `strides`. */
  readonly stride?: Iterable<number | bigint>;
  /** In items of `data`, as in ndarray. */
  readonly offset?: number;
}

/** ndarray's words for a kind of storage. Its data tells the element type. */
const STORAGE_NAMES: readonly unknown[] = [
  'array',
  'bigint64',
  'biguint64',
  'buffer',
  'generic',
  'uint8_clamped',
];

function dataOf(source: TensorSource): unknown {
  try {
    return source.data;
  } catch (error) {
    // onnxruntime throws for a tensor that is disposed of, or on a GPU.
    const cause = (error as Partial<Error> | null)?.message ?? 'its getter throws';
    throw new IrlensError('bad-argument', `a tensor's data cannot be read: ${cause}`);
  }
}

function defaultType(firstItem: unknown): string {
  if (typeof firstItem === 'boolean') return 'bool';
  return typeof firstItem === 'bigint' ? 'int64' : 'float64';
}

function copyItems(items: readonly unknown[], dtype: DataType): TypedArray {
  const { name } = dtype;
  if (name !== 'bool' && !ARRAY_CLASSES.has(name)) {
    throw badArgument(`the data of a tensor of ${name}`, 'a typed array of its bits', items);
  }
  const data = new (arrayClassFor(dtype))(new ArrayBuffer((items.length * dtype.bits) / 8));
  const isFloat = name.startsWith('float');
  for (const [index, item] of items.entries()) {
    const value = name === 'bool' && typeof item === 'boolean' ? Number(item) : item;
    const isWhole = typeof value === 'bigint' || Number.isInteger(value);
    if (isFloat && typeof value === 'number') {
      data[index] = value;
      continue;
    }
    if (!isFloat && isWhole) {
      const integer = BigInt(value as number);
      data[index] = dtype.bits === 64 ? integer : Number(integer);
      if (BigInt(data[index]) === integer) continue;
    }
    throw badArgument(`item ${index} of a tensor's data`, `a value of ${name}`, item);
  }
  return data;
}

export function initFrom(source: TensorSource): TensorInit {
  const dimensions = (source as TensorSource | null | undefined)?.shape ?? source?.dims;
  if (dimensions === undefined) {
    const expected = 'a typed array, or an object with data and shape or dims';
    throw badArgument('the source of a tensor', expected, source);
  }
  const shape = integerList("a tensor's shape", dimensions);
  let dtype = STORAGE_NAMES.includes(source.dtype) ? undefined : (source.dtype ?? source.type);
  if (dtype === 'string') throw badArgument("a tensor's type", 'numeric or bool', dtype);
  let data = dataOf(source);
  if (Array.isArray(data)) {
    dtype ??= defaultType(data[0]);
    data = copyItems(data, new DataType(dtype));
  }
  if (typedArrayName(data) === undefined) {
    throw badArgument("a tensor's data", 'a typed array or an array', data);
  }
  const { offset = 0, strides = source.stride } = source;
  if (!Number.isSafeInteger(offset)) throw badArgument("a tensor's offset", 'an integer', offset);
  // ndarray leaves the offset of an empty slice anywhere.
  const skipped = shape.includes(0) ? 0 : offset * (data as TypedArray).BYTES_PER_ELEMENT;
  return {
    data: data as TypedArray,
    shape,
    dtype,
    strides,
    byteOffset: source.byteOffset ?? skipped,
  };
}
