import type { Path } from './path.js';

/** The kind of an error. Codes never change; docs/reference/errors.md says what each means. */
export type ErrorCode =
  | 'ambiguous-release'
  | 'bad-argument'
  | 'bad-definition'
  | 'bad-field'
  | 'bad-graph'
  | 'bad-gzip'
  | 'bad-index'
  | 'bad-schema'
  | 'bad-tensor'
  | 'bad-value'
  | 'cycle'
  | 'internal'
  | 'io'
  | 'limit'
  | 'not-comparable'
  | 'not-equal'
  | 'not-initialized'
  | 'out-of-memory'
  | 'read-only'
  | 'schema-mismatch'
  | 'shape-mismatch'
  | 'syntax'
  | 'undefined-function'
  | 'unknown-format'
  | 'unknown-hash'
  | 'unknown-release'
  | 'unknown-type';

/** Where an error lies: a line and column in text, a node's index in a JSON graph, or a path. */
export interface ErrorPlace {
  line?: number;
  column?: number;
  nodeIndex?: number;
  path?: Path;
}

/** Every error that irlens throws. The library stays usable afterwards. */
export class IrlensError extends Error implements ErrorPlace {
  readonly code: ErrorCode;
  declare readonly line?: number;
  declare readonly column?: number;
  declare readonly nodeIndex?: number;
  declare readonly path?: Path;

  constructor(
    code: ErrorCode,
    message: string,
    { line, column, nodeIndex, path }: ErrorPlace = {},
  ) {
    super(message);
    this.code = code;
    if (line !== undefined) Object.assign(this, { line, column });
    if (nodeIndex !== undefined) Object.assign(this, { nodeIndex });
    // Not enumerable: test runners copy errors between processes, and a path holds live values.
    if (path !== undefined) Object.defineProperty(this, 'path', { value: path });
  }

  static {
    this.prototype.name = 'IrlensError';
  }
}

/** The same error, with its message led by a file name or a path. */
export function prefixed(error: IrlensError, prefix: string, path = error.path): IrlensError {
  const { line, column, nodeIndex } = error;
  return new IrlensError(error.code, `${prefix}: ${error.message}`, {
    line,
    column,
    nodeIndex,
    path,
  });
}

/** A few words on a JavaScript value that was not what a function needs. */
export function describeArgument(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'number' || typeof value === 'boolean' || typeof value === 'bigint') {
    return String(value);
  }
  if (typeof value !== 'object') return `a ${typeof value}`;
  if (Array.isArray(value)) return 'an array';
  const name: unknown = (value as { constructor?: { name?: unknown } }).constructor?.name;
  return typeof name === 'string' && name !== 'Object' ? `an instance of ${name}` : 'an object';
}

export function badArgument(what: string, expected: string, value: unknown): IrlensError {
  return new IrlensError(
    'bad-argument',
    `${what} must be ${expected}, not ${describeArgument(value)}`,
  );
}
