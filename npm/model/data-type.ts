import { badArgument } from '../base/errors.js';
import { runtime } from '../wasm/runtime.js';

/** A DLPack data type. */
export class DataType {
  /** Such as `float32` or `int8x4`; void is the empty string. */
  readonly name: string;
  readonly code: number;
  readonly bits: number;
  /** Negative for a scalable vector. */
  readonly lanes: number;

  constructor(name: string | DataType) {
    if (name instanceof DataType) name = name.name;
    if (typeof name !== 'string')
      throw badArgument('a data type', 'a name such as "float32"', name);
    const rt = runtime();
    const packed = rt.settle(rt.core.parseDataType(name));
    this.name = rt.settle(rt.core.dataTypeName(packed));
    this.code = packed & 0xff;
    this.bits = (packed >> 8) & 0xff;
    this.lanes = packed >> 16;
    Object.freeze(this);
  }

  toString(): string {
    return this.name;
  }

  toJSON(): string {
    return this.name;
  }
}

export function packDataType({ code, bits, lanes }: DataType): number {
  return (code | (bits << 8) | (lanes << 16)) >>> 0;
}

export function unpackDataType(packed: number): DataType {
  const rt = runtime();
  return new DataType(rt.settle(rt.core.dataTypeName(packed)));
}
