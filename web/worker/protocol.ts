// The messages between the page and the worker.
import type { CompareOptions } from 'irlens';

export interface Source {
  /** Unique in the page, so that the worker loads each file once. */
  readonly id: number;
  readonly name: string;
  readonly blob: Blob;
  /** The schema that was found beside it. */
  readonly schema?: Blob;
}

/** Sent with every request, so that a new worker can take over from a cancelled one. */
export interface Inputs {
  readonly files: readonly Source[];
  readonly options: Required<CompareOptions>;
  readonly schema?: Blob;
}

export interface Call {
  readonly id: number;
  /** The folder of the view whose worker.ts has the handler. */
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
