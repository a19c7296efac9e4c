/**
 * Anything with a meaning in the IR: None, a scalar, a container of values, a tensor or a node.
 * Objects are checked when they are used, since a type cannot tell a plain one from an instance.
 */
export type Value = null | undefined | boolean | number | bigint | string | object;
