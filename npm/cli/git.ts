// Answers git, when it calls `irlens diff` as its external diff.
import type { Node, Value } from 'irlens';
import { ExitStatus } from './command.js';
import { describeError } from './errors.js';
import { narrowModules } from './function-flag.js';
import { type GitCall, gitCallIn } from './git-call.js';
import { printLines } from './output.js';
import { escapeControls } from './text.js';

const NO_FILE = '/dev/null';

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

async function lineDiff({ files }: GitCall): Promise<string[]> {
  // Loading it at the start would slow every diff.
  const { spawnSync } = await import('node:child_process');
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
    await printLines([...header, ...(await lineDiff(call))].map(escaped));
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
