import type { Command } from '../command.js';

interface CommandEntry {
  readonly summary: string;
  /** Lazy, so that a run evaluates one command, and `--version` does not start the Wasm. */
  load(): Promise<{ command: Command }>;
}

/** Every command, in the order of `--help`. */
export const COMMANDS: ReadonlyMap<string, CommandEntry> = new Map(
  Object.entries({
    equal: {
      summary: 'say whether two dumps are structurally equal, and where they first differ',
      load: () => import('./equal.js'),
    },
    cycles: {
      summary: "list a module's recursive functions, or draw its call graph",
      load: () => import('./cycles.js'),
    },
    diff: {
      summary: 'show every difference between two dumps',
      load: () => import('./diff.js'),
    },
    dups: {
      summary: 'list the functions that are the same but for their names',
      load: () => import('./dups.js'),
    },
    explore: {
      summary: 'open dumps, or a folder of them, in the browser explorer',
      load: () => import('./explore.js'),
    },
    hash: {
      summary: 'print a structural fingerprint for each dump',
      load: () => import('./hash.js'),
    },
    passes: {
      summary: 'list which pass changed which function, or at which pass two runs part',
      load: () => import('./passes.js'),
    },
    stripes: {
      summary: 'count the stripes of each shape that a tensor is cut into',
      load: () => import('./stripes.js'),
    },
    print: {
      summary: 'print a dump as TVMScript, or MLIR as its own text',
      load: () => import('./print.js'),
    },
  }),
);
