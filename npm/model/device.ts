import { badArgument } from '../base/errors.js';

/** DLPack's DLDeviceType. */
const DEVICE_TYPES = new Map([
  ['cpu', 1],
  ['cuda', 2],
  ['cuda_host', 3],
  ['opencl', 4],
  ['vulkan', 7],
  ['metal', 8],
  ['vpi', 9],
  ['rocm', 10],
  ['rocm_host', 11],
  ['ext_dev', 12],
  ['cuda_managed', 13],
  ['oneapi', 14],
  ['webgpu', 15],
  ['hexagon', 16],
  ['maia', 17],
  ['trn', 18],
]);

const isInt32 = (value: unknown): value is number =>
  typeof value === 'number' && value === (value | 0);

/** A DLPack device. */
export class Device {
  readonly type: number;
  readonly id: number;

  /** `new Device('cuda', 1)`, `new Device('cuda:1')` and `new Device(2, 1)` are the same. */
  constructor(type: string | number, id?: number) {
    const parts = typeof type === 'string' ? /^(\w+)(?::(\d+))?$/.exec(type) : null;
    const code = parts === null ? type : DEVICE_TYPES.get(parts[1]);
    if (!isInt32(code))
      throw badArgument('a device type', 'a name such as "cuda", or its number', type);
    id ??= Number(parts?.[2] ?? 0);
    if (!isInt32(id)) throw badArgument('a device id', 'a 32-bit integer', id);
    this.type = code;
    this.id = id;
    Object.freeze(this);
  }

  toString(): string {
    const name = [...DEVICE_TYPES].find(([, code]) => code === this.type)?.[0];
    return `${name ?? this.type}:${this.id}`;
  }
}
