import type { FlagSpecs, FlagValues } from './flags.js';

/** The statuses of diff(1). */
export const ExitStatus = { Success: 0, Different: 1, Trouble: 2 } as const;
export type ExitStatus = (typeof ExitStatus)[keyof typeof ExitStatus];

export interface Command<Specs extends FlagSpecs = FlagSpecs> {
  /** What follows the options in the usage line. */
  readonly operands: string;
  /** The lines of its help above the options. */
  readonly description: readonly string[];
  readonly flags: Specs;
  run(operands: string[], flags: FlagValues<Specs>): Promise<ExitStatus>;
}

/** Gives `run` the types of the command's own flags. */
export function defineCommand<const Specs extends FlagSpecs>(command: Command<Specs>): Command {
  return command;
}
