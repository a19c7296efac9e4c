// The `irlens` program: picks a command, and turns every failure into one line and status 2.
import { setFlagsFromString } from 'node:v8';
import { Command as Parser } from 'commander';
import { version } from 'irlens/package.json';
import { type Command, ExitStatus } from './command.js';
import { COMMANDS } from './commands/index.js';
import { describeError, UsageError } from './errors.js';
import { optionOf, withImpliedValues } from './flags.js';
import { withGitOperandsMarked } from './git-call.js';
import { printError, printLines } from './output.js';

const ABOUT = `Compares TVM's and MLIR's dumps by structure, not by names.
A file may be gzipped, and '-' is standard input.
Exit status: 0 same, 1 different, 2 trouble.`;

function programHelp(): string {
  const program = new Parser('irlens').usage('COMMAND [OPTIONS] ...').description(ABOUT);
  for (const [name, { summary }] of COMMANDS) program.command(name).summary(summary);
  return program.version(version).helpCommand(false).helpInformation();
}

async function run(name: string, command: Command, args: string[]): Promise<ExitStatus> {
  const options = Object.entries(command.flags).map(([flag, spec]) => optionOf(flag, spec, args));
  const parser = new Parser(`irlens ${name}`)
    .usage(`[OPTIONS] ${command.operands}`)
    .description(command.description.join('\n'))
    .allowExcessArguments()
    .helpOption(false)
    .configureOutput({ outputError: () => {} })
    .exitOverride(({ message }) => {
      throw new UsageError(message.replace(/^error: /, '').replace('\n(Did', ' (did'));
    });
  for (const option of options) parser.addOption(option);
  parser.option('-h, --help', 'show this help');
  parser.parse(withImpliedValues(command.flags, withGitOperandsMarked(args)), { from: 'user' });

  const values = parser.opts();
  if (values.help) return succeedWith(parser.helpInformation());
  const flags = options.map((option) => [option.name(), values[option.attributeName()]] as const);
  return command.run(parser.args, Object.fromEntries(flags));
}

async function dispatch([name, ...args]: string[]): Promise<ExitStatus> {
  if (name === undefined) throw new UsageError('missing command');
  if (name === 'help' && args.length > 0) return dispatch([args[0], '--help']);
  if (['help', '--help', '-h'].includes(name)) return succeedWith(programHelp());
  if (['--version', '-V'].includes(name)) return succeedWith(version);

  const entry = COMMANDS.get(name);
  if (!entry) {
    const expected = [...COMMANDS.keys()].join(', ');
    const found = name.startsWith('-') ? `expected a command, found` : 'unknown command';
    throw new UsageError(`${found} '${name}'; the commands are ${expected}`);
  }
  // By default V8 optimizes so much of the core so early that a short run takes twice as long.
  setFlagsFromString('--wasm-tiering-budget=500000000');
  return run(name, (await entry.load()).command, args);
}

async function succeedWith(text: string): Promise<ExitStatus> {
  await printLines([text.trimEnd()]);
  return ExitStatus.Success;
}

async function main(args: string[]): Promise<ExitStatus> {
  try {
    return await dispatch(args);
  } catch (error) {
    const help = COMMANDS.has(args[0]) ? `irlens ${args[0]} --help` : 'irlens --help';
    printError(describeError(error) + (error instanceof UsageError ? ` (see '${help}')` : ''));
    return ExitStatus.Trouble;
  }
}

void main(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});
