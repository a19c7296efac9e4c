import type { Command } from './command.js';
import { COMMANDS } from './commands/index.js';
import { type FlagSpec, HELP_FLAGS } from './flags.js';
import { columns } from './text.js';

export function programHelp(): string[] {
  return [
    'Usage: irlens COMMAND [OPTIONS] ...',
    '',
    'Compares compiler IR by structure, not by names. Reads the dumps of tvm.ir.save_json.',
    '',
    'Commands:',
    ...columns([...COMMANDS].map(([name, { summary }]) => [name, summary])),
    '',
    'Options:',
    ...columns([
      ['-h, --help', "show this help, or after a command that command's"],
      ['-V, --version', 'show the version'],
    ]),
    '',
    "A file may be gzipped, and '-' is standard input.",
    'Exit status: 0 same, 1 different, 2 trouble.',
  ];
}

export function commandHelp(name: string, { operands, description, flags }: Command): string[] {
  const specs = Object.entries<FlagSpec>({ ...flags, ...HELP_FLAGS });
  return [
    `Usage: irlens ${name} [OPTIONS] ${operands}`,
    '',
    ...description,
    '',
    'Options:',
    ...columns(specs.map(([flag, spec]) => [synopsis(flag, spec), spec.help])),
  ];
}

function synopsis(name: string, { short, placeholder, implied }: FlagSpec): string {
  const names = short ? `-${short}, --${name}` : `--${name}`;
  if (!placeholder) return names;
  return implied ? `${names}[=${placeholder}]` : `${names} ${placeholder}`;
}
