// git's convention for an external diff: `PATH OLD OLD_ID OLD_MODE NEW NEW_ID NEW_MODE`, followed
// for a rename or a copy by the new path and a header.
import { spawnSync } from 'node:child_process';
import type { Node, Value } from 'irlens';
import { ExitStatus } from './command.js';
import { describeError } from './errors.js';
import { narrowModules } from './function-flag.js';
import { printLines } from './output.js';
import { escapeControls } from './text.js';

const NO_FILE = '/dev/null';

interface GitCall {
  /** The temporary files that hold the two sides; `NO_FILE` for a side that does not exist. */
  readonly files: readonly [string, string];
  readonly paths: readonly [string, string];
  readonly modes: readonly [string, string];
}

/** The ids and modes tell git's arguments from a mistaken list of files. */
function gitCallIn(operands: readonly string[]): GitCall | undefined {
  const [path, oldFile, oldId, oldMode, newFile, newId, newMode, newPath = path] = operands;
  const fits =
    (operands.length === 7 || operands.length === 9) &&
    [oldId, newId].every((id) => /^([\da-f]+|\.)$/.test(id)) &&
    [oldMode, newMode].every((mode) => /^([0-7]{6}|\.)$/.test(mode));
  if (!fits) return undefined;
  return { files: [oldFile, newFile], paths: [path, newPath], modes: [oldMode, newMode] };
}

/** git writes no `--` before its arguments, though a path may begin with a dash. */
export function withGitOperandsMarked(args: readonly string[]): string[] {
  const count = [9, 7].find((n) => args.length >= n && gitCallIn(args.slice(-n)));
  const flags = args.slice(0, args.length - (count ?? 0));
  return count && !flags.includes('--') ? [...flags, '--', ...args.slice(-count)] : [...args];
}

/** git gives a file with conflicts as its path alone. */
function isUnmergedCall(operands: readonly string[]): boolean {
  return operands.length === 1 && process.env.GIT_DIFF_PATH_COUNTER !== undefined;
}

/** The two sides as git's own diff names them. */
function gitNames({ files, paths }: GitCall): string[] {
  return ['a', 'b'].map((side, i) => (files[i] === NO_FILE ? NO_FILE : `${side}/${paths[i]}`));
}

/** The two files to compare, and how to show them. */
export interface Operands {
  readonly files: readonly string[];
  readonly title: string;
  /** The values to compare, given those that were read. */
  readonly sides: (lhs: Value, rhs: Value) => [Value, Value];
}

type Show = (operands: Operands) => Promise<unknown>;

/** A side that does not exist is the other one, emptied, so that both are in one form. */
function operandsOf(call: GitCall): Operands {
  const { files } = call;
  const emptied = (module: Value) =>
    (narrowModules(module, module, [])[0] as Node).with({ attrs: null });
  return {
    files: files.map((file, i) => (file === NO_FILE ? files[1 - i] : file)),
    title: gitNames(call).join(' and '),
    sides: (lhs, rhs) => [
      files[0] === NO_FILE ? emptied(lhs) : lhs,
      files[1] === NO_FILE ? emptied(rhs) : rhs,
    ],
  };
}

function lineDiff({ files }: GitCall): string[] {
  const args = ['diff', '--no-index', '--no-ext-diff', '--no-color', '--', ...files];
  const { stdout, error } = spawnSync('git', args, { encoding: 'utf8', maxBuffer: Infinity });
  if (error) throw new Error(`git: ${describeError(error)}`, { cause: error });
  const lines = stdout.split(/\r?\n/).slice(0, -1);
  const start = lines.findIndex((line) => /^(@@|Binary files) /.test(line));
  return start < 0 ? [] : lines.slice(start);
}

/**
 * Runs `show` for git, which stops at the first status other than 0. So a file that is no dump gets
 * git's own diff, and neither it nor the files after it go unseen.
 */
async function diffForGit(call: GitCall, show: Show): Promise<ExitStatus> {
  const [names, [oldMode, newMode]] = [gitNames(call), call.modes];
  if (oldMode !== newMode && !call.files.includes(NO_FILE)) {
    await printLines([escapeControls(`${names[1]}: mode ${oldMode} → ${newMode}`)]);
  }
  try {
    await show(operandsOf(call));
  } catch (error) {
    const cause = call.files.reduce(
      (text, file, i) => (text.startsWith(`${file}:`) ? names[i] + text.slice(file.length) : text),
      describeError(error),
    );
    const header = [`${cause}; compared by lines`, `--- ${names[0]}`, `+++ ${names[1]}`];
    const escaped = (line: string) => line.split('\t').map(escapeControls).join('\t');
    await printLines([...header, ...lineDiff(call)].map(escaped));
  }
  return ExitStatus.Success;
}

/** Undefined unless `operands` are git's. */
export async function answerGit(operands: readonly string[], show: Show) {
  const call = gitCallIn(operands);
  if (call) return diffForGit(call, show);
  if (!isUnmergedCall(operands)) return undefined;
  await printLines([escapeControls(`${operands[0]}: unmerged`)]);
  return ExitStatus.Success;
}
