// One description of a flag serves parsing, typing and help.
import { Option } from 'commander';
import { UsageError } from './errors.js';

export interface FlagSpec {
  readonly type: 'boolean' | 'string';
  readonly help: string;
  readonly multiple?: true;
  /** Stands for the value in the help. */
  readonly placeholder?: string;
  readonly choices?: readonly string[];
  /** The value of the bare flag. Any other must then be attached with `=`. */
  readonly implied?: string;
}

export type FlagSpecs = Readonly<Record<string, FlagSpec>>;

type FlagValue<Spec extends FlagSpec> = Spec extends { type: 'boolean' }
  ? boolean
  : Spec extends { multiple: true }
    ? string[]
    : string;

export type FlagValues<Specs extends FlagSpecs> = {
  readonly [Name in keyof Specs]?: FlagValue<Specs[Name]>;
};

/** `args` is the command line, in which `--NAME=--x` gives a value and `--NAME --x` forgets one. */
export function optionOf(name: string, spec: FlagSpec, args: readonly string[]): Option {
  const { type, help, multiple, placeholder = 'VALUE', choices, implied } = spec;
  // Without this, `--no-open` would be the negation of a flag `--open`.
  if (type === 'boolean') return Object.assign(new Option(`--${name}`, help), { negate: false });
  const option = new Option(`--${name} <${placeholder}>`, help);
  // As the help shows it.
  option.flags = implied ? `--${name}[=${placeholder}]` : `--${name} ${placeholder}`;
  return option.argParser((value: string, earlier: string[] | undefined) => {
    if (!value || (value.startsWith('--') && !args.includes(`--${name}=${value}`))) {
      throw new UsageError(`option '--${name}' needs a value`);
    }
    if (choices && !choices.includes(value)) {
      throw new UsageError(`option '--${name}' takes ${choices.join(', ')}; found '${value}'`);
    }
    return multiple ? [...(earlier ?? []), value] : (value as never);
  });
}

/** A parser would take the file after a bare flag for its value. */
export function withImpliedValues(specs: FlagSpecs, args: string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.map((arg, index) => {
    const implied = index < end && arg.startsWith('--') ? specs[arg.slice(2)]?.implied : undefined;
    return implied === undefined ? arg : `${arg}=${implied}`;
  });
}

export function countOf(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text)) return Number(text);
  throw new UsageError(`option '--${flag}' takes a whole number; found '${text}'`);
}
