import { checkedSwitch, checkOptionNames } from '../base/arguments.js';
import { badArgument } from '../base/errors.js';
import { type Bits, NONE } from '../wasm/layout.js';
import { NO_SCHEMA } from '../model/schema.js';
import type { Encoder } from './encoder.js';

/** What a comparison may overlook. With none of these, the verdict is exactly TVM's. */
export interface CompareOptions {
  /** Variables that nothing defines may pair up too. */
  mapFreeVars?: boolean;
  /** Tensors are compared by shape and data type alone. */
  skipTensorContent?: boolean;
  /** Map keys that are still unpaired nodes pair up in entry order. */
  mapKeyVars?: boolean;
  /** int32 2 equals int64 2. */
  ignoreIntWidth?: boolean;
  /** Private symbols may be renamed, as JAX does when it numbers its functions anew. */
  ignorePrivateNames?: boolean;
  /** Attributes and annotations to leave out, by name. */
  ignoreAttrs?: readonly string[];
}

/** In the order of the bits that the core expects. */
const SWITCHES = [
  'mapFreeVars',
  'skipTensorContent',
  'mapKeyVars',
  'ignoreIntWidth',
  'ignorePrivateNames',
] as const;
export const COMPARE_OPTIONS = [...SWITCHES, 'ignoreAttrs'];

/** Two files never share a variable, so reports pair free ones unless told not to. */
export function pairingFreeVars(options: CompareOptions | null | undefined): CompareOptions {
  checkOptionNames(options ?? {}, COMPARE_OPTIONS);
  const { mapFreeVars, mapKeyVars } = options ?? {};
  return { ...options, mapFreeVars: mapFreeVars ?? true, mapKeyVars: mapKeyVars ?? true };
}

/** The two arguments that the core takes for `options`, once the values are encoded. */
export function encodeOptions(
  encoder: Encoder,
  options: CompareOptions | null | undefined,
): [number, Bits] {
  if (options === undefined || options === null) return [0, NONE];
  checkOptionNames(options, COMPARE_OPTIONS);
  let flags = 0;
  SWITCHES.forEach((name, bit) => {
    if (checkedSwitch(name, options[name])) flags |= 1 << bit;
  });
  const names: unknown = options.ignoreAttrs;
  if (names === undefined) return [flags, NONE];
  if (!Array.isArray(names) || [...(names as unknown[])].some((name) => typeof name !== 'string')) {
    throw badArgument('ignoreAttrs', 'an array of strings', names);
  }
  const { runtime } = encoder.arena;
  const schema = encoder.releases?.[0].id ?? NO_SCHEMA;
  const spellingsOf = (name: string): string[] =>
    runtime.json<string[]>(runtime.core.attributeSpellings(schema, encoder.encode(name)));
  return [flags, encoder.encode((names as string[]).flatMap(spellingsOf))];
}
