// The messages between the page and the worker.
import type { CompareOptions, Stage } from 'irlens';

export interface NewFile {
  readonly name: string;
  readonly blob: Blob;
  /** The schema that was found beside it. */
  readonly schema?: Blob;
}

export interface Source extends NewFile {
  /** Unique in the page, so that the worker loads each file once. */
  readonly id: number;
  /** If the file is a database: the index of the one workload that is open. */
  readonly workload?: number;
  /** If the file holds several programs: the one that is open. */
  readonly pick?: string;
  /** If it is a dump of a run, which may hold only the function that its pass ran on. */
  readonly stageOf?: { readonly run: Run; readonly file: string };
}

/** The dumps that one compilation left, in a folder or a log. */
export interface Run {
  readonly name: string;
  readonly files: readonly Source[];
  /** For a log, whose dumps' names do not tell their passes. */
  readonly stages?: readonly Stage[];
  /** The files that the CLI could not read. */
  readonly missing?: readonly { readonly name: string; readonly message: string }[];
}

/** What the user said that all files are to be read with. */
export interface Reading {
  readonly schema?: Blob;
  readonly release?: string;
}

/** Sent with every request, so that a new worker can take over from a cancelled one. */
export interface Inputs extends Reading {
  readonly files: readonly Source[];
  readonly options: Required<CompareOptions>;
}

export interface Call {
  readonly id: number;
  /** The folder that has the handler: a view's, or one under worker/. */
  readonly view: string;
  readonly method: string;
  readonly args: readonly unknown[];
  readonly inputs: Inputs;
}

export type Request = Call | { readonly wasm: ArrayBuffer };

export type Reply = { readonly id: number } & (
  | { readonly progress: string }
  | { readonly result: unknown }
  | { readonly error: string; readonly crashed: boolean }
);
