import { badArgument } from '../errors.js';
import { DataType } from './data-type.js';
import { integerList } from './shape.js';

export type TypedArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

type ArrayClass = new (buffer: ArrayBuffer) => TypedArray;

const ARRAY_CLASSES = new Map<string, ArrayClass>([
  ['int8', Int8Array],
  ['uint8', Uint8Array],
  ['int16', Int16Array],
  ['uint16', Uint16Array],
  ['int32', Int32Array],
  ['uint32', Uint32Array],
  ['int64', BigInt64Array],
  ['uint64', BigUint64Array],
  ['float32', Float32Array],
  ['float64', Float64Array],
]);

/** Types that JavaScript lacks are held as raw 16-bit or 8-bit units. */
export function arrayClassFor(dtype: DataType): ArrayClass {
  return (
    ARRAY_CLASSES.get(dtype.name.split('x')[0]) ?? (dtype.bits === 16 ? Uint16Array : Uint8Array)
  );
}

/** The class name of a typed array from any realm. */
export function typedArrayName(value: unknown): string | undefined {
  if (!ArrayBuffer.isView(value)) return undefined;
  const name = (value as TypedArray)[Symbol.toStringTag] as string;
  return name === 'DataView' ? undefined : name;
}

export function byteView({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export interface TensorInit {
  data: TypedArray;
  shape: Iterable<number | bigint>;
  /** By default, the element type of `data`. */
  dtype?: string | DataType;
  /** In elements. By default, compact and row-major. */
  strides?: Iterable<number | bigint> | null;
  /** From the start of `data` to the first element. */
  byteOffset?: number;
}

/** A view of a typed array, after DLPack's `DLTensor`. */
export class Tensor {
  readonly data: TypedArray;
  readonly shape: readonly number[];
  readonly dtype: string;
  readonly strides: readonly number[] | undefined;
  readonly byteOffset: number;

  constructor(init: TensorInit) {
    if (typeof init !== 'object' || (init as unknown) === null) {
      throw badArgument('a tensor', 'an object with data and shape', init);
    }
    const { data, shape, dtype, strides, byteOffset = 0 } = init;
    const arrayName = typedArrayName(data);
    if (arrayName === undefined) throw badArgument("a tensor's data", 'a typed array', data);
    this.data = data;
    this.shape = Object.freeze(integerList("a tensor's shape", shape).map(Number));
    this.dtype = new DataType(
      dtype ?? arrayName.replace(/Big|Clamped|Array/g, '').toLowerCase(),
    ).name;
    this.strides = strides
      ? Object.freeze(integerList("a tensor's strides", strides).map(Number))
      : undefined;
    if (this.strides !== undefined && this.strides.length !== this.shape.length) {
      throw badArgument(
        "the number of a tensor's strides",
        String(this.shape.length),
        this.strides.length,
      );
    }
    if (!Number.isInteger(byteOffset) || byteOffset < 0 || byteOffset > data.byteLength) {
      throw badArgument("a tensor's byteOffset", `from 0 to ${data.byteLength}`, byteOffset);
    }
    this.byteOffset = byteOffset;
    Object.freeze(this);
  }

  /** A typed array becomes a tensor of one dimension. */
  static from(source: Tensor | TypedArray): Tensor {
    if (source instanceof Tensor) return source;
    if (typedArrayName(source) === undefined) {
      throw badArgument('the source of a tensor', 'a typed array', source);
    }
    return new Tensor({ data: source, shape: [source.length] });
  }
}
