import type { Value } from '../../base/value.js';
import { withEncoder } from '../../codec/encoder.js';
import { type CompareOptions, encodeOptions, pairingFreeVars } from '../../codec/options.js';
import { runtime } from '../../wasm/runtime.js';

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
