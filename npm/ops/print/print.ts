import { IrlensError } from '../../base/errors.js';
import type { Value } from '../../base/value.js';
import { type Encoder, withEncoder } from '../../codec/encoder.js';
import type { Bits } from '../../wasm/layout.js';
import { runtime } from '../../wasm/runtime.js';

/** The options of `print` and `printMapped`. */
export interface PrintOptions {
  /** Also show, in comments, what TVMScript hides but equality sees. */
  readonly explicit?: boolean;
  /** Print only this function of a module, as it reads within the module. */
  readonly function?: string;
}

/**
 * Calls the core with the arguments that every printing function starts with.
 * @internal
 */
export function onPrintout<T>(
  value: Value,
  { explicit, function: name }: PrintOptions,
  call: (request: [root: Bits, name: Bits, explicit: boolean], encoder: Encoder) => T,
): T {
  if (name !== undefined && typeof name !== 'string') {
    throw new IrlensError('bad-argument', 'the option "function" must be a string');
  }
  return withEncoder([value], (encoder) =>
    runtime().settle(
      call([encoder.encode(value), encoder.encode(name), Boolean(explicit)], encoder),
    ),
  );
}

/** TVMScript in the syntax of TVM 0.27, whatever the release; a generic form for other IRs. */
export function print(value: Value, options?: PrintOptions): string {
  const rt = runtime();
  onPrintout(value, options ?? {}, (request) => rt.core.print(...request));
  return rt.takeOutput((bytes) => rt.text(bytes));
}
