// Reads files, with no copy of a large one that is not needed.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { IrlensError, prefixed } from '../../base/errors.js';
import { checkInputSize } from '../../base/limits.js';
import { allocating, joinBytes } from '../../base/memory.js';
import { checkTextSize, supplyInPlace, supplyInput } from '../../codec/input.js';

const PIECE_BYTES = 2 ** 20;
const HEAD_BYTES = 2 ** 12;

function asIoError<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    throw new IrlensError('io', getSystemErrorMap().get(errno ?? 0)?.[1] ?? message);
  }
}

export class OpenFile {
  readonly #descriptor: number;
  /** Undefined for a pipe or the like. */
  readonly #size: number | undefined;
  /** A pipe can be read only once. */
  #piped: Uint8Array | undefined;

  constructor(descriptor: number) {
    this.#descriptor = descriptor;
    const stats = asIoError(() => fstatSync(descriptor));
    this.#size = stats.isFile() && stats.size > 0 ? stats.size : undefined;
    checkInputSize(this.#size ?? 0);
  }

  bytes(): Uint8Array {
    const size = this.#size;
    return size === undefined ? (this.#piped ??= this.#readToEnd()) : this.#readFirst(size);
  }

  /** Refuses it unread if it is too long for one program. A log of many may be longer. */
  checkSize(): void {
    const size = this.#size;
    if (size !== undefined) checkTextSize(this.#readFirst(Math.min(size, HEAD_BYTES)), size);
  }

  /** Hands its text to the core's next call. */
  supply(): void {
    if (this.#size === undefined) supplyInput(this.bytes());
    else supplyInPlace(this.#size, (room) => this.#readExactly(room));
  }

  #readFirst(size: number): Uint8Array {
    return this.#readExactly(allocating(() => Buffer.alloc(size)));
  }

  #readExactly(target: Uint8Array): Uint8Array {
    if (this.#fill(target, true) === target.length) return target;
    throw new IrlensError('io', 'the file shrank while it was being read');
  }

  #readToEnd(): Uint8Array {
    const pieces: Uint8Array[] = [];
    for (let total = 0, count = PIECE_BYTES; count === PIECE_BYTES;) {
      const piece = allocating(() => new Uint8Array(PIECE_BYTES));
      count = this.#fill(piece, false);
      checkInputSize((total += count));
      pieces.push(piece.subarray(0, count));
    }
    return joinBytes(pieces);
  }

  /** The number of bytes read, which is short only at the end of the file. */
  #fill(target: Uint8Array, fromStart: boolean): number {
    let at = 0;
    while (at < target.length) {
      const count = asIoError(() =>
        readSync(this.#descriptor, target, at, target.length - at, fromStart ? at : null),
      );
      if (count === 0) break;
      at += count;
    }
    return at;
  }
}

function naming<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof IrlensError ? prefixed(error, name) : error;
  }
}

/** A failure to open it starts with `name`. */
export function withFile<T>(path: string | URL, name: string, use: (file: OpenFile) => T): T {
  const descriptor = naming(name, () => asIoError(() => openSync(path, 'r')));
  try {
    return use(naming(name, () => new OpenFile(descriptor)));
  } finally {
    closeSync(descriptor);
  }
}

export function readFile(path: string): Uint8Array {
  return withFile(path, path, (file) => naming(path, () => file.bytes()));
}
