// The API that Node and browsers share.

export {
  assertStructuralEqual,
  fingerprint,
  firstMismatch,
  type Mismatch,
  structuralEqual,
  structuralHash,
} from './compare.js';
export { type ErrorCode, type ErrorPlace, IrlensError } from './errors.js';
export type { Input } from './input.js';
export { load, type Loaded, type LoadOptions, save, saveBytes } from './io.js';
export { functions } from './module.js';
export type { CompareOptions } from './options.js';
export type { Path, PortableStep, Step, StepKind } from './path.js';
export type { Schema } from './schema.js';
export { Dict, List } from './values/containers.js';
export { DataType } from './values/data-type.js';
export { Device } from './values/device.js';
export { Float, float } from './values/float.js';
export { Node } from './values/node.js';
export { Shape } from './values/shape.js';
export { Tensor, type TensorInit, type TypedArray } from './values/tensor.js';
export type { Value } from './values/value.js';
