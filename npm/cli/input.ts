// Reads dumps from files and standard input. Every error names the file at fault.
import { existsSync, readFileSync } from 'node:fs';
import { builtInReleases, internal, IrlensError, loadFile, type Value } from 'irlens';
import { MAX_INPUT_BYTES } from '../base/limits.js';
import { describeError, SchemaFileError, UsageError } from './errors.js';
import type { FlagSpecs, FlagValues } from './flags.js';

export const INPUT_FLAGS = {
  schema: {
    type: 'string',
    placeholder: 'FILE',
    help: 'read the dumps with this schema, exported from your build of TVM',
  },
  release: {
    type: 'string',
    placeholder: 'NAME',
    help: 'read the dumps with this built-in schema, such as 0.16 or 0.25-tilelang',
  },
} as const satisfies FlagSpecs;

export function checkInputFlags({ schema, release }: FlagValues<typeof INPUT_FLAGS>): void {
  if (release === undefined) return;
  if (schema !== undefined) throw new UsageError("'--schema' and '--release' exclude each other");
  const names = builtInReleases();
  if (names.includes(release)) return;
  throw new UsageError(`option '--release' takes ${names.join(', ')}; found '${release}'`);
}

const STANDARD_INPUT = '-';

/** `FILE#PICK` names one program of a file, unless a file has that very name. */
export function splitPick(operand: string): { file: string; pick?: string } {
  const at = operand.lastIndexOf('#');
  if (at <= 0 || /[/\\]/.test(operand.slice(at)) || existsSync(operand)) return { file: operand };
  return { file: operand.slice(0, at), pick: operand.slice(at + 1) };
}

export function displayName(operand: string): string {
  return splitPick(operand).file === STANDARD_INPUT ? `standard input${operand.slice(1)}` : operand;
}

export function foundSchema(operand: string): Uint8Array | undefined {
  const { file } = splitPick(operand);
  return file === STANDARD_INPUT ? undefined : internal.schemaBeside(file);
}

interface SchemaFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export class DumpReader {
  readonly #schema: SchemaFile | undefined;
  readonly #release: string | undefined;

  private constructor(schema?: SchemaFile, release?: string) {
    this.#schema = schema;
    this.#release = release;
  }

  static async create(flags: FlagValues<typeof INPUT_FLAGS>): Promise<DumpReader> {
    checkInputFlags(flags);
    const { schema, release } = flags;
    if (schema === undefined) return new DumpReader(undefined, release);
    const name = displayName(schema);
    try {
      const bytes = await contentsOf(schema);
      return new DumpReader({ name, bytes });
    } catch (error) {
      throw new SchemaFileError(`${name}: ${describeError(error)}`, { cause: error });
    }
  }

  async read(operand: string): Promise<Value> {
    const { file, pick } = splitPick(operand);
    const options = { schema: this.#schema?.bytes, release: this.#release, pick };
    const name = displayName(file);
    try {
      if (file !== STANDARD_INPUT && !kept.has(file)) return loadFile(file, options) as Value;
      const bytes = await contentsOf(file);
      return internal.loadBeside(bytes, { ...options, name }, () => foundSchema(file)) as Value;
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
export async function readBytes(operand: string): Promise<Uint8Array> {
  const { file } = splitPick(operand);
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
  return (standardInput ??= readStream(process.stdin));
}

async function readStream(stream: AsyncIterable<Buffer>): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    if ((size += chunk.length) > MAX_INPUT_BYTES)
      throw new Error('it is larger than the limit of 2 GiB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
