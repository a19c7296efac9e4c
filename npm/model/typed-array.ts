import type { DataType } from './data-type.js';

/** An array that can hold the data of a tensor. */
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

export const ARRAY_CLASSES = new Map<string, ArrayClass>([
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
  // A buffer that was detached or shrunk allows no view at all.
  return byteLength === 0 ? new Uint8Array(0) : new Uint8Array(buffer, byteOffset, byteLength);
}
