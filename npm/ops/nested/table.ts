import { type ErrorCode, IrlensError } from '../../base/errors.js';
import { Path } from '../../base/path.js';
import type { Value } from '../../base/value.js';

/** An argument that holds a message, with its name for errors. */
export type NamedMessage = readonly [name: string, message: unknown];

export function errorInMessage(
  code: ErrorCode,
  [name, message]: NamedMessage,
  indices: readonly number[],
  cause: string,
): IrlensError {
  const path = new Path(
    indices.map((key) => ({ kind: 'arrayItem', key })),
    indices.reduce((at, index) => (at as unknown[])[index], message) as Value,
  );
  return new IrlensError(code, `${name} at ${path.toShortString()}: ${cause}`, { path });
}

const NULL_HANDLE = 0;
const STILL_OPEN = -1;

/** Holds an operation's JavaScript values, and describes them as bindings/nested_plan.h expects. */
export class Table {
  readonly values: unknown[];
  readonly words: number[] = [];
  readonly #arrays = new Map<unknown, number>();

  constructor(root: unknown, messages: readonly NamedMessage[]) {
    this.values = [null, root];
    const handles = messages.map((message) => this.#addMessage(message));
    this.#addArray(messages, handles);
  }

  #addArray(array: unknown, handles: readonly number[]): number {
    this.words.push(handles.length + 1);
    for (const handle of handles) this.words.push(handle);
    return this.values.push(array) - 1;
  }

  #addLeaf(leaf: unknown): number {
    if (leaf === null || leaf === undefined) return NULL_HANDLE;
    this.words.push(0);
    return this.values.push(leaf) - 1;
  }

  #addMessage(message: NamedMessage): number {
    const open = [{ array: [message[1]] as readonly unknown[], handles: [] as number[] }];
    while (open[0].handles.length === 0) {
      const { array, handles } = open[open.length - 1];
      if (handles.length >= array.length) {
        open.pop();
        this.#arrays.set(array, this.#addArray(array, handles));
        continue;
      }
      const item = array[handles.length];
      const handle = Array.isArray(item) ? this.#arrays.get(item) : this.#addLeaf(item);
      if (handle === undefined) {
        this.#arrays.set(item, STILL_OPEN);
        open.push({ array: item as unknown[], handles: [] });
      } else if (handle === STILL_OPEN) {
        const indices = open.slice(1).map((frame) => frame.handles.length);
        throw errorInMessage('cycle', message, indices, 'the array contains itself');
      } else {
        handles.push(handle);
      }
    }
    return open[0].handles[0];
  }
}
