import { withEncoder } from './core/encoder.js';
import { runtime } from './core/runtime.js';
import { IrlensError } from './errors.js';
import type { Value } from './values/value.js';

export interface PrintOptions {
  /** Also show what TVMScript hides from sight but not from equality, in comments. */
  readonly explicit?: boolean;
  /** Print only this function of a module, as it reads within the module. */
  readonly function?: string;
}

/** @internal */
export function checkedName({ function: name }: PrintOptions): string | undefined {
  if (name === undefined || typeof name === 'string') return name;
  throw new IrlensError('bad-argument', 'the option "function" must be a string');
}

/** TVMScript in the syntax of TVM 0.27, whatever the release; a generic form for other IRs. */
export function print(value: Value, options: PrintOptions = {}): string {
  const rt = runtime();
  return withEncoder([value], (encoder) => {
    const [root, name] = [encoder.encode(value), encoder.encode(checkedName(options))];
    rt.settle(rt.core.print(root, name, Boolean(options.explicit)));
    return rt.takeOutput((bytes) => rt.platform.decodeText(bytes, 'utf-8'));
  });
}
