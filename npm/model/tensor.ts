import { checkOptionNames } from '../base/arguments.js';
import { badArgument, IrlensError } from '../base/errors.js';
import { DataType } from './data-type.js';
import { integerList } from './shape.js';
import { initFrom, type TensorInit, type TensorSource } from './tensor-source.js';
import { checkView, readElement, readNumbers } from './tensor-view.js';
import { type TypedArray, typedArrayName } from './typed-array.js';

/** A Uint8Array can hold any data type; a Float32Array only one of 32 bits an element or lane. */
function checkWidth(arrayName: string, itemBits: number, { name, bits, lanes }: DataType): void {
  if (itemBits === 8 || itemBits === bits || itemBits === bits * lanes) return;
  throw new IrlensError(
    'bad-tensor',
    `the ${itemBits}-bit items of a ${arrayName} cannot be ${name || 'void'}; ` +
      'convert them, or pass their bytes as a Uint8Array',
  );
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
    const type = new DataType(dtype ?? arrayName.replace(/Big|Clamped|Array/g, '').toLowerCase());
    checkWidth(arrayName, 8 * data.BYTES_PER_ELEMENT, type);
    this.dtype = type.name;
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
    if (!Number.isSafeInteger(byteOffset) || byteOffset < 0) {
      throw badArgument("a tensor's byteOffset", 'a whole number, 0 or more', byteOffset);
    }
    this.byteOffset = byteOffset;
    checkView(this);
    Object.freeze(this);
  }

  /**
   * Views a typed array, as one dimension, or an ndarray, an onnxruntime tensor or the like. Data
   * in a plain array is copied.
   */
  static from(source: Tensor | TypedArray | TensorSource): Tensor {
    if (source instanceof Tensor) return source;
    if (typedArrayName(source) === undefined) return new Tensor(initFrom(source as TensorSource));
    const data = source as TypedArray;
    return new Tensor({ data, shape: [data.length] });
  }

  /** One element. A vector type takes the lane as a last index. Unsafe integers are bigints. */
  get(...index: number[]): number | bigint {
    const { lanes } = new DataType(this.dtype);
    const sizes = lanes > 1 ? [...this.shape, lanes] : this.shape;
    if (index.length !== sizes.length) {
      throw badArgument('the number of indices', String(sizes.length), index.length);
    }
    for (const [axis, position] of index.entries()) {
      if (!Number.isInteger(position) || position < 0 || position >= sizes[axis]) {
        throw badArgument(`index ${axis}`, `a whole number below ${sizes[axis]}`, position);
      }
    }
    const rank = this.shape.length;
    return readElement(this, index.slice(0, rank))[index[rank] ?? 0];
  }

  /** The elements as one flat row-major list, lanes innermost, cut after `limit` numbers. */
  toArray(options: { limit?: number } = {}): (number | bigint)[] {
    checkOptionNames(options, ['limit']);
    const { limit = Infinity } = options;
    if (limit !== Infinity && !(Number.isInteger(limit) && limit >= 0)) {
      throw badArgument('the limit', 'a whole number, 0 or more', limit);
    }
    return readNumbers(this, Math.min(limit, Number.MAX_SAFE_INTEGER));
  }
}
