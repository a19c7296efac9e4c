import { badArgument, IrlensError } from './errors.js';

/** Throws for an unknown option: a misspelt one would otherwise change a verdict silently. */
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
