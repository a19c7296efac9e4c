// The messages between the page and the worker.
import type { CompareOptions } from 'irlens';

export interface Source {
  /** Unique in the page, so that the worker loads each file once. */
  readonly id: number;
  readonly name: string;
  readonly blob: Blob;
  /** The schema that was found beside it. */
  readonly schema?: Blob;
  /** If the file is a database: the index of the one workload that is open. */
  readonly workload?: number;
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
