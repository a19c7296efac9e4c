// The `irlens` program: picks a command, and turns every failure into one line and status 2.
import { version } from 'irlens/package.json';
import { ExitStatus } from './command.js';
import { COMMANDS } from './commands/index.js';
import { describeError, UsageError } from './errors.js';
import { parseFlags } from './flags.js';
import { withGitOperandsMarked } from './git.js';
import { commandHelp, programHelp } from './help.js';
import { printError, printLines } from './output.js';

async function dispatch([name, ...args]: string[]): Promise<ExitStatus> {
  if (name === undefined) throw new UsageError('missing command');
  if (name === 'help' && args.length > 0) return dispatch([args[0], '--help']);
  if (['help', '--help', '-h'].includes(name)) return succeedWith(programHelp());
  if (['--version', '-V'].includes(name)) return succeedWith([version]);

  const entry = COMMANDS.get(name);
  if (!entry) {
    const expected = [...COMMANDS.keys()].join(', ');
    const found = name.startsWith('-') ? `expected a command, found` : 'unknown command';
    throw new UsageError(`${found} '${name}'; the commands are ${expected}`);
  }
  const { command } = await entry.load();
  const { flags, operands, wantsHelp } = parseFlags(command.flags, withGitOperandsMarked(args));
  return wantsHelp ? succeedWith(commandHelp(name, command)) : command.run(operands, flags);
}

async function succeedWith(lines: string[]): Promise<ExitStatus> {
  await printLines(lines);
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
