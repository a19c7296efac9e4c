// What the core does with a view of a typed array.

import { runtime } from '../wasm/runtime.js';
import { DataType, packDataType } from './data-type.js';
import { narrowInteger } from './shape.js';
import { byteView, type TypedArray } from './typed-array.js';

interface View {
  readonly data: TypedArray;
  readonly shape: readonly number[];
  readonly dtype: string;
  readonly strides?: readonly number[];
  readonly byteOffset: number;
}

/** As in src/graph/tensor_elements.h. */
const NUMBER_KIND = { signed: 0, unsigned: 1, float: 2 };

export function rowMajorStrides(shape: readonly number[]): number[] {
  const strides = shape.map(() => 1);
  for (let axis = shape.length - 1; axis > 0; axis--) {
    strides[axis - 1] = strides[axis] * shape[axis];
  }
  return strides;
}

/** The words that `Layout` in bindings/tensor.cc reads. */
export function layoutOf({ dtype, byteOffset, shape, strides = [] }: View): Uint8Array {
  const words = [packDataType(new DataType(dtype)), byteOffset, shape.length, ...shape, ...strides];
  return byteView(BigInt64Array.from(words, BigInt));
}

export function checkView(view: View): void {
  const rt = runtime();
  rt.settle(rt.core.checkTensor(layoutOf(view), view.data.byteLength));
}

export function readNumbers(view: View, limit: number, extraBits = 0): (number | bigint)[] {
  const rt = runtime();
  const layout = layoutOf(view);
  rt.setInput(byteView(view.data));
  const kind = rt.settle(rt.core.readTensorNumbers(layout, extraBits, limit));
  const { buffer } = rt.takeOutput((bytes) => bytes.slice());
  if (kind === NUMBER_KIND.float) return Array.from(new Float64Array(buffer));
  const integers =
    kind === NUMBER_KIND.signed ? new BigInt64Array(buffer) : new BigUint64Array(buffer);
  return Array.from(integers, narrowInteger);
}

/** The lanes of one element. Only its own bytes go to the core. */
export function readElement(view: View, index: readonly number[]): (number | bigint)[] {
  checkView(view);
  const { bits, lanes } = new DataType(view.dtype);
  const strides = view.strides ?? rowMajorStrides(view.shape);
  const element = index.reduce((sum, position, axis) => sum + position * strides[axis], 0);
  const start = 8 * view.byteOffset + element * bits * lanes;
  const end = start + bits * lanes;
  const data = byteView(view.data).subarray(Math.floor(start / 8), Math.ceil(end / 8));
  return readNumbers({ data, shape: [], dtype: view.dtype, byteOffset: 0 }, lanes, start % 8);
}
