// The API that Node and browsers share. Each area lists its public names in its own index.ts.

export { type ErrorCode, type ErrorPlace, IrlensError } from '../base/errors.js';
export { Path, type PortableStep, type Step, type StepKind } from '../base/path.js';
export type { Loaded, Value } from '../base/value.js';
export type { Input } from '../codec/input.js';
export { functions } from '../codec/module.js';
export type { CompareOptions } from '../codec/options.js';
export * from '../model/index.js';
export * from '../ops/compare/index.js';
export * from '../ops/database/index.js';
export * from '../ops/diff/index.js';
export * from '../ops/load/index.js';
export * from '../ops/passes/index.js';
export * from '../ops/print/index.js';
export * from '../ops/recursion/index.js';
export * from '../ops/stripes/index.js';
export * from '../ops/traversal/index.js';
export * from '../render/index.js';
/** @internal */
export { internal } from './internal.js';
