// git's convention for an external diff: `PATH OLD OLD_ID OLD_MODE NEW NEW_ID NEW_MODE`, followed
// for a rename or a copy by the new path and a header.

export interface GitCall {
  /** The temporary files that hold the two sides; `/dev/null` for a side that does not exist. */
  readonly files: readonly [string, string];
  readonly paths: readonly [string, string];
  readonly modes: readonly [string, string];
}

/** The ids and modes tell git's arguments from a mistaken list of files. */
export function gitCallIn(operands: readonly string[]): GitCall | undefined {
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
