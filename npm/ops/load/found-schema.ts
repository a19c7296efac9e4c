// The schema that the pass instrument leaves beside its dumps.
import { IrlensError, prefixed } from '../../base/errors.js';
import type { Loaded } from '../../base/value.js';
import type { Input } from '../../codec/input.js';
import { load, type LoadOptions } from './io.js';

/**
 * The name of the schema file that python/irlens_tvm.py writes beside its dumps.
 * @deprecated `loadFile` finds this file by itself.
 */
export const SCHEMA_FILE = 'irlens-schema.json';

/**
 * `load` with a schema that was found beside the dump. If the two do not fit, it is left out.
 * @deprecated Use `loadFile`, or `load` with the option `schema`.
 */
export function loadWithFoundSchema(input: Input, schema?: Input, name?: string): Loaded {
  return loadBeside(input, { name }, () => schema);
}

/** `load`, for a dump whose folder may hold a schema file. */
export function loadBeside(input: Input, options: LoadOptions, find: FindSchema): Loaded {
  return withBestSchema((chosen): unknown => load(input, chosen), options, find);
}

type FindSchema = () => Input | undefined;

/**
 * Reads with the schema or release in `options`. If there is neither, it tries the schema that
 * `find` gives, and then the built-in ones.
 */
export function withBestSchema(
  read: (options: LoadOptions) => Loaded,
  options: LoadOptions,
  find: FindSchema,
): Loaded {
  const { name, pick } = options;
  const schema = options.schema === undefined && options.release === undefined ? find() : undefined;
  if (schema === undefined) return read(options);
  try {
    return read({ schema, name, pick });
  } catch (error) {
    if (!(error instanceof IrlensError) || ['limit', 'out-of-memory'].includes(error.code))
      throw error;
    if (error.code === 'bad-schema') {
      throw prefixed(error, name === undefined ? SCHEMA_FILE : `${name}: ${SCHEMA_FILE} beside it`);
    }
    try {
      return read({ name, pick });
    } catch {
      throw error;
    }
  }
}
