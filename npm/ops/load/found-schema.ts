// The schema that the pass instrument leaves beside its dumps.
import { IrlensError, prefixed } from '../../base/errors.js';
import type { Input } from '../../codec/input.js';
import { load, type Loaded, type LoadOptions } from './io.js';

/** The same name is in python/irlens_tvm.py. */
export const SCHEMA_FILE = 'irlens-schema.json';

/** `load`, with a schema that nobody asked for: a dump that does not fit it is read without it. */
export function loadWithFoundSchema(input: Input, schema?: Input, name?: string): Loaded {
  return tryFoundSchema((options): unknown => load(input, options), schema, name);
}

export function tryFoundSchema(
  read: (options: LoadOptions) => Loaded,
  schema?: Input,
  name?: string,
): Loaded {
  if (schema === undefined) return read({ name });
  try {
    return read({ schema, name });
  } catch (error) {
    if (!(error instanceof IrlensError) || ['limit', 'out-of-memory'].includes(error.code))
      throw error;
    if (error.code === 'bad-schema') {
      throw prefixed(error, name === undefined ? SCHEMA_FILE : `${name}: ${SCHEMA_FILE} beside it`);
    }
    try {
      return read({ name });
    } catch {
      throw error;
    }
  }
}
