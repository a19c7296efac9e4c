import type { Encoder } from './encoder.js';
import { type Bits, NONE } from '../wasm/layout.js';
import { badArgument, IrlensError } from '../base/errors.js';
import { SCRIPT_RELEASE } from '../model/schema.js';

/** With none of these, the verdict is exactly TVM's. */
export interface CompareOptions {
  /** Variables that nothing defines may pair up too. */
  mapFreeVars?: boolean;
  /** Tensors are compared by shape and data type alone. */
  skipTensorContent?: boolean;
  /** Map keys that are still unpaired nodes pair up in entry order. */
  mapKeyVars?: boolean;
  /** int32 2 equals int64 2. */
  ignoreIntWidth?: boolean;
  /** Attributes and annotations to leave out, by name. */
  ignoreAttrs?: readonly string[];
}

/** In the order of the bits that the core expects. */
const SWITCHES = ['mapFreeVars', 'skipTensorContent', 'mapKeyVars', 'ignoreIntWidth'] as const;
export const COMPARE_OPTIONS = [...SWITCHES, 'ignoreAttrs'];

/** A misspelt option would otherwise change a verdict silently. */
export function checkOptionNames(options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw badArgument('the options', 'an object', options);
  }
  for (const name of Object.keys(options)) {
    if (known.includes(name)) continue;
    throw new IrlensError(
      'bad-argument',
      `unknown option "${name}"; the options are ${known.join(', ')}`,
    );
  }
}

export function checkedSwitch(name: string, value: unknown): boolean {
  if (typeof (value ?? false) !== 'boolean') throw badArgument(name, 'true or false', value);
  return value === true;
}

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
  const isText = encoder.releases?.[0].release === SCRIPT_RELEASE;
  return [
    flags,
    encoder.encode((names as string[]).flatMap((name) => (isText ? spellingsInText(name) : name))),
  ];
}

/** The text reader gives the keys of dicts today's prefix; see src/families/tvm/script/read/spelling.cc. */
const spellingsInText = (name: string) => [name, name.replace(/^tir\./, 'tirx.')];
