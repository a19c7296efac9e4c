// The flags that say what counts as a difference.
import type { FlagSpecs, FlagValues } from './flags.js';

export const COMPARE_FLAGS = {
  strict: { type: 'boolean', help: "TVM's default verdict: never pair free variables" },
  'map-free-vars': { type: 'boolean', help: "with --strict, TVM's map_free_vars=True" },
  'skip-tensor-content': { type: 'boolean', help: 'compare tensors by shape and dtype only' },
  'ignore-attr': {
    type: 'string',
    multiple: true,
    placeholder: 'NAME',
    help: 'leave out this attribute or annotation; may be repeated',
  },
  'ignore-int-width': { type: 'boolean', help: 'let int32 2 equal int64 2' },
  'ignore-private-names': { type: 'boolean', help: "let MLIR's private symbols be renamed" },
} as const satisfies FlagSpecs;

/** Two files never share a variable, so free ones are paired unless TVM's verdict is asked for. */
export function compareOptions(flags: FlagValues<typeof COMPARE_FLAGS>) {
  return {
    mapFreeVars: !flags.strict || flags['map-free-vars'] === true,
    mapKeyVars: !flags.strict,
    skipTensorContent: flags['skip-tensor-content'] ?? false,
    ignoreAttrs: flags['ignore-attr'] ?? [],
    ignoreIntWidth: flags['ignore-int-width'] ?? false,
    ignorePrivateNames: flags['ignore-private-names'] ?? false,
  };
}
