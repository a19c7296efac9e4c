import { checkedSwitch, checkOptionNames } from '../../base/arguments.js';
import { badArgument } from '../../base/errors.js';
import { type Runtime, runtime } from '../../wasm/runtime.js';

/** One number for each axis. */
type PerAxis = readonly number[];

/** The fields of a `StripeConfig`, each with one number for each axis. */
export interface StripeConfigInit {
  /** The size of one stripe. */
  shape: PerAxis;
  /** The size of the tensor. */
  extent: PerAxis;
  /** From the start of one stripe to the next, as float32. Defaults to `shape`. */
  strides?: PerAxis;
  /** The loop order of the axes, which no count depends on. Defaults to 1, 2, and so on. */
  order?: PerAxis;
  /** How many stripes there are. Defaults to the fewest that reach the far edge. */
  stripes?: PerAxis;
  /** Where the first stripe starts. Defaults to 0. */
  offset?: PerAxis;
}

/** The options of `countStripes` and `stripeIntervals`. */
export interface StripeOptions {
  /** A stripe keeps only what lies past the end of the one before it. */
  slidingWindow?: boolean;
}

/** How many stripes have one shape. */
export interface StripeCount {
  shape: number[];
  /** A bigint when it is not a safe integer. */
  count: number | bigint;
}

/** Where the stripes lie along one axis. */
export interface AxisIntervals {
  /** Stripe `index` covers from `start` up to, but without, `end`. */
  intervals: { index: number; start: number; end: number }[];
  /** How many there would be with no limit. */
  total: number;
}

/** In the order that the core expects. */
const FIELDS = ['shape', 'extent', 'strides', 'order', 'stripes', 'offset'] as const;
const LEFT_OUT = -1;
const DEFAULT_INTERVAL_LIMIT = 1000;

/** How a tensor is cut into stripes. Immutable. */
export class StripeConfig {
  declare readonly shape: PerAxis;
  declare readonly extent: PerAxis;
  declare readonly strides: PerAxis;
  declare readonly order: PerAxis;
  declare readonly stripes: PerAxis;
  declare readonly offset: PerAxis;

  constructor(init: StripeConfigInit) {
    const wasm = send(encode(init));
    wasm.settle(wasm.core.completeStripeConfig());
    const numbers = wasm.takeOutput((bytes) => new Float64Array(bytes.slice().buffer));
    const rank = numbers.length / FIELDS.length;
    FIELDS.forEach((name, position) => {
      const field = numbers.subarray(position * rank, (position + 1) * rank);
      Object.assign(this, { [name]: Object.freeze([...field]) });
    });
    Object.freeze(this);
  }

  /** Whether `other` is a config with the same six fields. */
  equals(other: unknown): boolean {
    if (!(other instanceof StripeConfig)) return false;
    const own = encode(this);
    const wasm = send(own.concat(encode(other)));
    return wasm.settle(wasm.core.equalStripeConfigs(own.length * Float64Array.BYTES_PER_ELEMENT));
  }

  /** TVM's hash, as an unsigned 64-bit number. */
  hash(): bigint {
    const wasm = send(encode(this));
    return BigInt.asUintN(64, wasm.settle(wasm.core.hashStripeConfig()));
  }
}

/** How many stripes there are of each shape, once cut to the extent. Sorted by shape. */
export function countStripes(config: StripeConfigInit, options?: StripeOptions): StripeCount[] {
  checkOptionNames(options ?? {}, ['slidingWindow']);
  const sliding = checkedSwitch('slidingWindow', options?.slidingWindow);
  const wasm = send(encode(config));
  const rows = wasm.json<{ shape: number[]; count: string }[]>(wasm.core.countStripes(sliding));
  return rows.map(({ shape, count }) => ({
    shape,
    count: Number.isSafeInteger(Number(count)) ? Number(count) : BigInt(count),
  }));
}

/** For each axis, where the stripes that `countStripes` counts lie: the first `limit` of them. */
export function stripeIntervals(
  config: StripeConfigInit,
  options?: StripeOptions & { limit?: number },
): AxisIntervals[] {
  checkOptionNames(options ?? {}, ['slidingWindow', 'limit']);
  const sliding = checkedSwitch('slidingWindow', options?.slidingWindow);
  const limit = options?.limit ?? DEFAULT_INTERVAL_LIMIT;
  if (!(Number.isInteger(limit) || limit === Infinity) || limit < 0) {
    throw badArgument('limit', 'a whole number from 0', limit);
  }
  const wasm = send(encode(config));
  return wasm.json(wasm.core.stripeIntervals(sliding, Math.min(limit, 2 ** 31)));
}

/** Checks the JavaScript types; the core checks the numbers. */
function encode(config: StripeConfigInit): number[] {
  if (typeof config !== 'object' || config === null || Array.isArray(config)) {
    throw badArgument('a stripe config', 'an object', config);
  }
  checkOptionNames(config, FIELDS);
  return FIELDS.flatMap((name) => {
    const field: unknown = config[name];
    if (field === undefined && name !== 'shape' && name !== 'extent') return [LEFT_OUT];
    if (!Array.isArray(field)) throw badArgument(name, 'an array of numbers', field);
    const numbers = Array.from(field, (item: unknown, axis) => {
      if (typeof item === 'number' || typeof item === 'bigint') return Number(item);
      throw badArgument(`${name}[${axis}]`, 'a number', item);
    });
    return [numbers.length, ...numbers];
  });
}

function send(numbers: number[]): Runtime {
  const wasm = runtime();
  wasm.setInput(new Uint8Array(Float64Array.from(numbers).buffer));
  return wasm;
}
