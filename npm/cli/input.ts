// Reads dumps from files and standard input. Every error names the file at fault.
import { readFileSync } from 'node:fs';
import { IrlensError, load, loadFile, loadWithFoundSchema, schemaBeside, type Value } from 'irlens';
import { describeError, SchemaFileError } from './errors.js';
import type { FlagSpecs, FlagValues } from './flags.js';

export const INPUT_FLAGS = {
  schema: {
    type: 'string',
    placeholder: 'FILE',
    help: 'read the dumps with this schema, exported from your build of TVM',
  },
} as const satisfies FlagSpecs;

const STANDARD_INPUT = '-';

export function displayName(file: string): string {
  return file === STANDARD_INPUT ? 'standard input' : file;
}

export function foundSchema(file: string): Uint8Array | undefined {
  return file === STANDARD_INPUT ? undefined : schemaBeside(file);
}

interface SchemaFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export class DumpReader {
  readonly #schema: SchemaFile | undefined;

  private constructor(schema?: SchemaFile) {
    this.#schema = schema;
  }

  static async create({ schema }: FlagValues<typeof INPUT_FLAGS>): Promise<DumpReader> {
    if (schema === undefined) return new DumpReader();
    const name = displayName(schema);
    try {
      const bytes = await contentsOf(schema);
      return new DumpReader({ name, bytes });
    } catch (error) {
      throw new SchemaFileError(`${name}: ${describeError(error)}`, { cause: error });
    }
  }

  async read(file: string): Promise<Value> {
    const schema = this.#schema?.bytes;
    const name = displayName(file);
    try {
      if (file !== STANDARD_INPUT && !kept.has(file)) return loadFile(file, { schema }) as Value;
      const bytes = await contentsOf(file);
      if (schema) return load(bytes, { schema, name }) as Value;
      return loadWithFoundSchema(bytes, foundSchema(file), name) as Value;
    } catch (error) {
      if (!(error instanceof IrlensError)) {
        throw new Error(`${name}: ${describeError(error)}`, { cause: error });
      }
      if (this.#schema && error.code === 'bad-schema') {
        throw new SchemaFileError(`${this.#schema.name}: ${error.message}`, { cause: error });
      }
      throw error;
    }
  }
}

const kept = new Map<string, Uint8Array>();

async function contentsOf(file: string): Promise<Uint8Array> {
  return kept.get(file) ?? (file === STANDARD_INPUT ? readStandardInput() : readFileSync(file));
}

/** The file as it is stored. A `DumpReader` then uses the same bytes, since a pipe reads once. */
export async function readBytes(file: string): Promise<Uint8Array> {
  const bytes = await contentsOf(file).catch((error: unknown) => {
    throw new Error(`${displayName(file)}: ${describeError(error)}`, { cause: error });
  });
  kept.set(file, bytes);
  return bytes;
}

let standardInput: Promise<Uint8Array> | undefined;

/** Remembered, so that `-` may be given twice. */
function readStandardInput(): Promise<Uint8Array> {
  // As a stream: readFileSync fails with EAGAIN on a non-blocking pipe.
  standardInput ??= process.stdin.toArray().then((chunks: Buffer[]) => Buffer.concat(chunks));
  return standardInput;
}
