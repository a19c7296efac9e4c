// The blobs of numbers, strings and small value classes, in both directions.

import { allocating } from '../base/memory.js';
import type { Value } from '../base/value.js';
import { type DataType, packDataType, unpackDataType } from '../model/data-type.js';
import { Device } from '../model/device.js';
import { float, type Float, isIntNumber } from '../model/float.js';
import { narrowInteger, Shape } from '../model/shape.js';
import { layoutOf, rowMajorStrides } from '../model/tensor-view.js';
import { Tensor } from '../model/tensor.js';
import { arrayClassFor, byteView } from '../model/typed-array.js';
import type { Arena } from '../wasm/arena.js';
import { type Bits, SMALL_INT_LIMIT, smallInt, Tag } from '../wasm/layout.js';
import { claimContainer } from './container-limits.js';
import { readString } from './strings.js';

const scratch = new DataView(new ArrayBuffer(8));
const QUIET_NAN_HIGH_WORD = 0x7ff80000;

function addWordPair(arena: Arena, tag: Tag, low: number, high: number): Bits {
  const blob = arena.addBlob(tag, 8);
  arena.runtime.words[(blob >> 2) + 2] = low;
  arena.runtime.words[(blob >> 2) + 3] = high;
  return blob;
}

function addFloat(arena: Arena, value: number): Bits {
  if (value !== value) return addWordPair(arena, Tag.Float, 0, QUIET_NAN_HIGH_WORD);
  scratch.setFloat64(0, value);
  return addWordPair(arena, Tag.Float, scratch.getInt32(4), scratch.getInt32(0));
}

export function addNumber(arena: Arena, value: number): Bits {
  if (!isIntNumber(value)) return addFloat(arena, value);
  if (value >= -SMALL_INT_LIMIT && value < SMALL_INT_LIMIT) return smallInt(value);
  return addWordPair(arena, Tag.Int, value | 0, Math.floor(value / 2 ** 32));
}

export function addBigInt(arena: Arena, value: bigint): Bits {
  if (value >= -SMALL_INT_LIMIT && value < SMALL_INT_LIMIT) return smallInt(Number(value));
  const magnitudeBits = (value < 0n ? ~value : value).toString(2).length;
  const wordCount = Math.ceil((magnitudeBits + 1) / 64);
  const hex = BigInt.asUintN(64 * wordCount, value)
    .toString(16)
    .padStart(16 * wordCount, '0');
  const blob = arena.addBlob(wordCount === 1 ? Tag.Int : Tag.BigInt, 8 * wordCount);
  for (let end = hex.length, at = (blob >> 2) + 2; end > 0; end -= 8) {
    arena.runtime.words[at++] = parseInt(hex.slice(end - 8, end), 16);
  }
  return blob;
}

function addDimensions(arena: Arena, sizes: readonly (number | bigint)[]): Bits {
  return arena.addBytes(Tag.Shape, byteView(BigInt64Array.from(sizes, BigInt)));
}

/** Tensors read from a graph. They go back byte for byte, since TVM compares even unused bits. */
const storedTensors = new WeakSet<Tensor>();

function addTensor({ runtime }: Arena, tensor: Tensor): Bits {
  const layout = layoutOf(tensor);
  runtime.setInput(byteView(tensor.data));
  return runtime.settle(runtime.core.addTensor(layout, storedTensors.has(tensor)));
}

/** Stores a JavaScript object whose tag has no children. */
export function addBlobObject(arena: Arena, tag: Tag, value: object): Bits {
  switch (tag) {
    case Tag.Float:
      return addFloat(arena, (value as Float).value);
    case Tag.DataType:
      return arena.addBytes(tag, byteView(Uint32Array.of(packDataType(value as DataType))));
    case Tag.Device:
      return addWordPair(arena, tag, (value as Device).type, (value as Device).id);
    case Tag.Bytes:
      return arena.addBytes(tag, value as Uint8Array);
    case Tag.Shape:
      return addDimensions(arena, value as Shape);
    default:
      return addTensor(arena, Tensor.from(value as Tensor));
  }
}

function readDimensions(view: DataView, at: number, count: number): (number | bigint)[] {
  claimContainer(count, false);
  return Array.from({ length: count }, (_, i) => narrowInteger(view.getBigInt64(at + 8 * i, true)));
}

function readBigInt(view: DataView): bigint {
  let hex = '0x';
  for (let at = view.byteLength - 4; at >= 0; at -= 4) {
    hex += view.getUint32(at, true).toString(16).padStart(8, '0');
  }
  return BigInt.asIntN(8 * view.byteLength, BigInt(hex));
}

function readTensor(view: DataView, bytes: Uint8Array): Tensor {
  const dtype = unpackDataType(view.getUint32(0, true));
  const rank = view.getUint32(4, true);
  const data = new (arrayClassFor(dtype))(allocating(() => bytes.slice(8 + 8 * rank)).buffer);
  const shape = readDimensions(view, 8, rank).map(Number);
  // Some releases give each uint1 element a byte of its own.
  const count = shape.reduce((product, size) => product * size, 1);
  const isSpread = dtype.name === 'uint1' && count > 1 && data.length === count;
  const strides = isSpread ? rowMajorStrides(shape).map((stride) => 8 * stride) : undefined;
  const tensor = new Tensor({ data, dtype, shape, strides });
  storedTensors.add(tensor);
  return tensor;
}

/** The value of the blob whose bytes lie from `start` to `end`. It shares no memory with them. */
export function readBlob(tag: Tag, bytes: Uint8Array, start: number, end: number): Value {
  if (tag === Tag.String) return readString(bytes.subarray(start, end));
  if (tag === Tag.Bytes) return allocating(() => bytes.slice(start, end));
  const view = new DataView(bytes.buffer, bytes.byteOffset + start, end - start);
  switch (tag) {
    case Tag.Int:
    case Tag.BigInt:
      return narrowInteger(readBigInt(view));
    case Tag.Float: {
      const value = view.getFloat64(0, true);
      return isIntNumber(value) ? float(value) : value;
    }
    case Tag.DataType:
      return unpackDataType(view.getUint32(0, true));
    case Tag.Device:
      return new Device(view.getInt32(0, true), view.getInt32(4, true));
    case Tag.Shape:
      return new Shape(readDimensions(view, 0, view.byteLength / 8));
    default:
      return readTensor(view, bytes.subarray(start, end));
  }
}
