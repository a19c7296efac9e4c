// What the CLI tells the explorer's page to open.
import type { CompareOptions } from '../codec/options.js';
import type { Stage } from '../ops/passes/stages.js';

export interface LaunchFile {
  readonly name: string;
  readonly address: string;
  /** The address of the schema that was found beside it. */
  readonly schema?: string;
  /** If it is not the whole file: what was kept, such as "workload 3". */
  readonly extract?: string;
}

export interface LaunchFolder {
  readonly name: string;
  readonly files: readonly LaunchFile[];
  /** For a log, whose dumps' names do not tell their passes. */
  readonly stages?: readonly Stage[];
  /** The files that the CLI could not read. */
  readonly missing: readonly { readonly name: string; readonly message: string }[];
}

/** An address is a URL relative to the page, or in a report the id of a data block. */
export interface Launch {
  readonly files: readonly LaunchFile[];
  /** One run, or two to compare. */
  readonly folders?: readonly LaunchFolder[];
  /** What the two files are, shown above their diff. */
  readonly note?: string;
  /** The address of a schema file. */
  readonly schema?: string;
  /** The name of a built-in schema. */
  readonly release?: string;
  readonly options: Required<CompareOptions>;
}
