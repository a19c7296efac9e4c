/**
 * Anything with a meaning in the IR: None, a scalar, a container of values, a tensor or a node.
 * Objects are checked when they are used, since a type cannot tell a plain one from an instance.
 */
export type Value = null | undefined | boolean | number | bigint | string | object;

/** What `load` returns. It is `any`, since the shape of a dump is not known until it is read. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Loaded = any;

/**
 * How a Path or a Node words a value, which takes knowing every kind of value. Their layers
 * cannot import that knowledge, so model/summary.ts supplies it as it loads.
 */
export const wording = {} as {
  nameOf: (value: Value) => string | undefined;
  summarize: (value: Value, depth?: number) => string;
};
