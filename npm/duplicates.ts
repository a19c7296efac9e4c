import { withEncoder } from './core/encoder.js';
import { runtime } from './core/runtime.js';
import { type CompareOptions, encodeOptions, pairingFreeVars } from './options.js';
import type { Value } from './values/value.js';

/**
 * The groups of a module's functions that are the same but for their names, sorted. The attribute
 * `global_symbol` and a function's references to itself do not count.
 */
export function duplicates(module: Value, options?: CompareOptions): string[][] {
  return withEncoder([module], (encoder) => {
    const root = encoder.encode(module);
    const settings = encodeOptions(encoder, pairingFreeVars(options));
    return runtime().json<string[][]>(runtime().core.duplicates(root, ...settings));
  });
}
