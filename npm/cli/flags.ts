// One description of a flag serves parsing, typing and help.
import { parseArgs } from 'node:util';
import { UsageError } from './errors.js';

export interface FlagSpec {
  readonly type: 'boolean' | 'string';
  readonly help: string;
  readonly short?: string;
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

export const HELP_FLAGS = {
  help: { type: 'boolean', short: 'h', help: 'show this help' },
} as const satisfies FlagSpecs;

export function parseFlags<Specs extends FlagSpecs>(specs: Specs, args: string[]) {
  const options: FlagSpecs = { ...specs, ...HELP_FLAGS };
  // Not strict, because Node's own messages run to several sentences and lines.
  const { values, positionals, tokens } = parseArgs({
    args: withImpliedValues(options, args),
    options,
    strict: false,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    if (!Object.hasOwn(options, token.name)) {
      throw new UsageError(`unknown option '${token.rawName}'`);
    }
    checkValue(options[token.name], token);
  }
  return {
    flags: values as FlagValues<Specs>,
    operands: positionals,
    wantsHelp: values.help === true,
  };
}

function withImpliedValues(specs: FlagSpecs, args: string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.map((arg, index) => {
    const implied = index < end && arg.startsWith('--') ? specs[arg.slice(2)]?.implied : undefined;
    return implied === undefined ? arg : `${arg}=${implied}`;
  });
}

function checkValue(
  { type, choices }: FlagSpec,
  { rawName, value, inlineValue }: { rawName: string; value?: string; inlineValue?: boolean },
): void {
  if (type === 'boolean') {
    if (value !== undefined) throw new UsageError(`option '${rawName}' takes no value`);
  } else if (!value || (!inlineValue && value.startsWith('--'))) {
    throw new UsageError(`option '${rawName}' needs a value`);
  } else if (choices && !choices.includes(value)) {
    throw new UsageError(`option '${rawName}' takes ${choices.join(', ')}; found '${value}'`);
  }
}

export function countOf(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text)) return Number(text);
  throw new UsageError(`option '--${flag}' takes a whole number; found '${text}'`);
}
