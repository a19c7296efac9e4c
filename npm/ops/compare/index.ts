export {
  fingerprint,
  firstMismatch,
  type Mismatch,
  recursiveEqual,
  structuralEqual,
  structuralHash,
  type HashOptions,
} from './compare.js';
export { duplicates } from './duplicates.js';
export { StructuralKey, StructuralMap, StructuralSet } from './structural-keys.js';
