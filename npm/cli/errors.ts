import { getSystemErrorMap } from 'node:util';

/** The command line is wrong. Its message is followed by a pointer to `--help`. */
export class UsageError extends Error {}

/** The file of `--schema` is unusable. */
export class SchemaFileError extends Error {}

/** The cause in a few words: for a failed system call, without Node's code and call name. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno } = error as NodeJS.ErrnoException;
  return (errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1]) ?? error.message;
}
