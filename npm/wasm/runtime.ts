import createCore, { type MainModule } from '#core';
import { type ErrorCode, type ErrorPlace, IrlensError } from '../base/errors.js';
import { checkInputSize, checkStringSize } from '../base/limits.js';
import { allocating, claimHeap } from '../base/memory.js';

/** What Node and browsers each provide in their own way. */
export interface Platform {
  gunzip(bytes: Uint8Array): Uint8Array;
  encodeText(text: string): Uint8Array;
  /** If `fatal`, it throws on bytes that are not text in that encoding. */
  decodeText(bytes: Uint8Array, encoding: string, fatal: boolean): string;
}

/** The JavaScript heap that a byte of JSON takes, once parsed and turned into results. */
const HEAP_PER_JSON_BYTE = 16;

/** The members of Graph::Storage. */
export const enum Storage {
  Address,
  Size,
  Capacity,
}

/** As in bindings/session.h. */
const enum Failure {
  None,
  Error,
  OutOfMemory,
}

/** The running Wasm instance, with views of its memory that `settle` keeps current. */
export class Runtime {
  storage = new Uint32Array(0);
  words = new Int32Array(0);
  bytes = new Uint8Array(0);
  #failed = new Uint32Array(0);
  #ints = new Int32Array(0);

  constructor(
    readonly core: MainModule,
    readonly platform: Platform,
  ) {
    this.settle(undefined);
  }

  /** Every result of the core passes through here, since a call may fail or move memory. */
  settle<T>(result: T): T {
    // Growth detaches the old buffer, which empties its views.
    const grew = this.storage.length === 0;
    if (grew) {
      const { buffer } = this.#heap;
      this.storage = new Uint32Array(buffer, this.core.storageAddress(), 3);
      this.#failed = new Uint32Array(buffer, this.core.failedAddress(), 1);
    }
    const address = this.storage[Storage.Address];
    const capacity = this.storage[Storage.Capacity];
    if (grew || address !== this.words.byteOffset || capacity !== this.words.length) {
      this.words = new Int32Array(this.#heap.buffer, address, capacity);
      this.bytes = new Uint8Array(this.#heap.buffer, address, 4 * capacity);
    }
    if (this.#failed[0] !== (Failure.None as number)) throw this.#takeFailure();
    return result;
  }

  #takeFailure(): IrlensError {
    const failure = this.#failed[0];
    this.#failed[0] = Failure.None;
    if (failure === (Failure.OutOfMemory as number)) {
      return new IrlensError('out-of-memory', 'out of memory: the Wasm heap cannot grow');
    }
    const text = this.settle(this.core.takeError());
    const report = JSON.parse(text) as { code: ErrorCode; message: string } & ErrorPlace;
    return new IrlensError(report.code, report.message, report);
  }

  json<T>(result: string): T {
    this.settle(undefined);
    claimHeap(HEAP_PER_JSON_BYTE * result.length);
    return JSON.parse(result) as T;
  }

  /** The same for JSON that the last call left as its output. */
  outputJson<T>(): T {
    this.settle(undefined);
    return this.json(this.takeOutput((bytes) => this.text(bytes, '; compare fewer functions')));
  }

  /** All of memory, as ints. */
  get ints(): Int32Array {
    if (this.#ints.length === 0) this.#ints = new Int32Array(this.#heap.buffer);
    return this.#ints;
  }

  /** Hands bytes to the next call that takes input. */
  setInput(bytes: Uint8Array): void {
    this.inputBuffer(bytes.length).set(bytes);
  }

  /** Room for that input, which the caller fills before it next calls the core. */
  inputBuffer(size: number): Uint8Array {
    checkInputSize(size);
    const address = this.settle(this.core.allocateInput(size));
    return this.#heap.subarray(address, address + size);
  }

  /** `read` gets a view of the last call's output, which it must not keep. */
  takeOutput<T>(read: (bytes: Uint8Array) => T): T {
    try {
      const address = this.core.outputAddress();
      return allocating(() => read(this.#heap.subarray(address, address + this.core.outputSize())));
    } finally {
      this.core.releaseOutput();
    }
  }

  /** UTF-8 as a string. `advice` ends the message if it is too long for one. */
  text(bytes: Uint8Array, advice?: string): string {
    checkStringSize(bytes.length, advice);
    // Each character may take two bytes.
    claimHeap(2 * bytes.length);
    return allocating(() => this.platform.decodeText(bytes, 'utf-8', /* fatal: */ false));
  }

  get #heap(): Uint8Array<ArrayBuffer> {
    return this.core.HEAPU8;
  }
}

let current: Runtime | undefined;

export function startRuntime(wasmBinary: Uint8Array, platform: Platform): void {
  current ??= new Runtime(
    allocating(() => createCore({ wasmBinary })),
    platform,
  );
}

export function runtime(): Runtime {
  if (current !== undefined) return current;
  throw new IrlensError(
    'not-initialized',
    'call `await init()` once before using irlens in a browser',
  );
}
