import { withEncoder } from './core/encoder.js';
import { runtime } from './core/runtime.js';
import { Segment } from './core/segment.js';
import { badArgument, IrlensError, prefixed } from './errors.js';
import { type Input, isInput, toUtf8 } from './input.js';
import { checkOptionNames } from './options.js';
import { releasesOf, Schema } from './schema.js';
import type { Value } from './values/value.js';

export interface LoadOptions {
  /** A schema file's contents, raw or parsed, or the `schema` of a loaded node. */
  schema?: Input | Schema | object;
  /** What to call the input in error messages. */
  name?: string;
}

/** The shape of a dump is not known until it is read. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Loaded = any;

const NO_SCHEMA = -1;

export function checkLoadOptions(options: LoadOptions): void {
  checkOptionNames(options, ['schema', 'name']);
}

function schemaText(schema: object): string {
  try {
    return JSON.stringify(schema);
  } catch {
    throw new IrlensError('bad-schema', 'the schema is not JSON data: it has a cycle or a bigint');
  }
}

function schemaId(schema: LoadOptions['schema']): number {
  if (schema === undefined) return NO_SCHEMA;
  if (schema instanceof Schema) return schema.id;
  if (!isInput(schema) && typeof schema !== 'object') {
    throw badArgument('a schema', 'the contents of a schema file', schema);
  }
  const rt = runtime();
  rt.setInput(toUtf8(isInput(schema) ? schema : schemaText(schema)));
  return rt.settle(rt.core.addSchema());
}

/** Reads a dump, and returns its root value. The format and release are told from the content. */
export function load(input: Input, options: LoadOptions = {}): Loaded {
  checkLoadOptions(options);
  const schema = schemaId(options.schema);
  try {
    const rt = runtime();
    const bytes = toUtf8(input);
    return withEncoder([], ({ arena }) => {
      const start = arena.size;
      rt.setInput(bytes);
      const { root, schemas } = rt.json<{ root: number; schemas: number[] }>(rt.core.load(schema));
      return new Segment(arena, start, releasesOf(schemas)).valueOf(root | 0);
    });
  } catch (error) {
    throw error instanceof IrlensError && options.name !== undefined
      ? prefixed(error, options.name)
      : error;
  }
}

function write<T>(value: Value, read: (bytes: Uint8Array) => T): T {
  const rt = runtime();
  return withEncoder([value], (encoder) => {
    encoder.keepsAllSharing = true;
    const bits = encoder.encode(value);
    rt.core.save(bits, encoder.releases?.[0].id ?? NO_SCHEMA);
    rt.settle(undefined);
    return rt.takeOutput(read);
  });
}

/** A JSON graph in the value's own release, or the newest when it has none. */
export function save(value: Value): string {
  return write(value, (bytes) => {
    try {
      return runtime().platform.decodeText(bytes, 'utf-8');
    } catch {
      throw new IrlensError(
        'limit',
        `${bytes.length} bytes is too long for a string; use saveBytes`,
      );
    }
  });
}

/** The same in UTF-8, which also suits graphs too long for a string. */
export function saveBytes(value: Value): Uint8Array {
  return write(value, (bytes) => bytes.slice());
}
