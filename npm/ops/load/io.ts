import { checkOptionNames } from '../../base/arguments.js';
import { badArgument, describeArgument, IrlensError, prefixed } from '../../base/errors.js';
import { joinBytes } from '../../base/memory.js';
import type { Loaded, Value } from '../../base/value.js';
import { withEncoder } from '../../codec/encoder.js';
import { type Input, isInput, supplyInput } from '../../codec/input.js';
import { type CoreRoot, takeRoot } from '../../codec/segment.js';
import type { Node } from '../../model/node.js';
import { NO_SCHEMA, Schema } from '../../model/schema.js';
import type { Arena } from '../../wasm/arena.js';
import { runtime } from '../../wasm/runtime.js';
import { isDatabase, type Workload, workloadLines } from '../database/workloads.js';

/** Which schema a dump is read with, and what errors call it. */
export interface LoadOptions {
  /** A schema file's contents, raw or parsed, or the `schema` of a loaded node. */
  schema?: Input | Schema | object;
  /** Reads with the built-in schema of this name, such as `'0.16'`; see `builtInReleases`. */
  release?: string;
  /** What to call the input in error messages. */
  name?: string;
  /** One program or function of the file: any unique ending of its name, or its number from 1. */
  pick?: string | number;
}

export function checkLoadOptions(options: LoadOptions): void {
  checkOptionNames(options, ['schema', 'release', 'name', 'pick']);
  if (!['undefined', 'string', 'number'].includes(typeof options.pick)) {
    throw badArgument('the pick', 'a name or a number', options.pick);
  }
  if (options.schema !== undefined && options.release !== undefined) {
    throw new IrlensError('bad-argument', 'give either a schema or a release, not both');
  }
}

/** The names of the built-in schemas, newest first. */
export function builtInReleases(): string[] {
  const rt = runtime();
  return rt.json<string[]>(rt.core.builtInReleases());
}

function releaseId(release: string): number {
  if (typeof release !== 'string') throw badArgument('the release', "a name like '0.16'", release);
  const names = builtInReleases();
  if (!names.includes(release)) {
    throw new IrlensError(
      'unknown-release',
      `there is no built-in release ${describeArgument(release)}; the releases are ${names.join(', ')}`,
    );
  }
  const rt = runtime();
  return rt.settle(rt.core.schemaOfRelease(names.indexOf(release)));
}

function schemaText(schema: object): string {
  try {
    return JSON.stringify(schema);
  } catch {
    throw new IrlensError('bad-schema', 'the schema is not JSON data: it has a cycle or a bigint');
  }
}

export function schemaId({ schema, release }: LoadOptions): number {
  if (release !== undefined) return releaseId(release);
  if (schema === undefined) return NO_SCHEMA;
  if (schema instanceof Schema) return schema.id;
  if (!isInput(schema) && typeof schema !== 'object') {
    throw badArgument('a schema', 'the contents of a schema file', schema);
  }
  const rt = runtime();
  supplyInput(isInput(schema) ? schema : schemaText(schema));
  return rt.settle(rt.core.addSchema());
}

interface CoreWorkload extends CoreRoot {
  begin: number;
  end: number;
  line: number;
  hash: string;
}

function workloadFrom(arena: Arena, row: CoreWorkload): Workload {
  const module = takeRoot(arena, row.begin, row, row.end) as Node;
  const workload = { hash: BigInt(row.hash), module };
  workloadLines.set(workload, row.line);
  return workload;
}

/**
 * Reads a dump, and returns its root value. The format and release are told from the content.
 * A MetaSchedule workload file gives an array of `{hash, module}`.
 */
export function load(input: Input, options: LoadOptions = {}): Loaded {
  return loadSupplied(() => {
    supplyInput(input);
  }, options);
}

/** Puts the input's name before the errors of `read`. */
export function naming<T>({ name }: LoadOptions, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof IrlensError && name !== undefined ? prefixed(error, name) : error;
  }
}

/**
 * `supply` puts the text in the core's input buffer. It may be called again. With `firstLine`, the
 * text is the part of a log that starts there.
 */
export function loadSupplied(supply: () => void, options: LoadOptions, firstLine?: number): Loaded {
  checkLoadOptions(options);
  const schema = schemaId(options);
  const rt = runtime();
  const read = (): string => {
    if (options.pick !== undefined) return rt.core.loadPick(schema, String(options.pick));
    return firstLine === undefined ? rt.core.load(schema) : rt.core.loadPiece(schema, firstLine);
  };
  return naming(options, () =>
    withEncoder([], ({ arena }) => {
      const start = arena.size;
      supply();
      const found = rt.json<CoreRoot | CoreWorkload[]>(read());
      if (Array.isArray(found)) return found.map((row) => workloadFrom(arena, row));
      return takeRoot(arena, start, found);
    }),
  );
}

/** With `storedHash`, the graph is framed as a line of a workload file. */
function write<T>(value: Value, read: (bytes: Uint8Array) => T, storedHash?: bigint): T {
  const rt = runtime();
  return withEncoder([value], (encoder) => {
    encoder.keepsAllSharing = true;
    encoder.readsIgnoredFields = true;
    const bits = encoder.encode(value);
    rt.core.save(bits, encoder.releases?.[0].id ?? NO_SCHEMA);
    rt.settle(undefined);
    if (storedHash !== undefined) {
      rt.core.frameWorkload(BigInt.asUintN(64, storedHash));
      rt.settle(undefined);
    }
    return rt.takeOutput(read);
  });
}

function writeDatabase(database: readonly Workload[]): Uint8Array {
  return joinBytes(database.map(({ hash, module }) => write(module, (line) => line.slice(), hash)));
}

function textOf(bytes: Uint8Array): string {
  return runtime().text(bytes, '; use saveBytes');
}

/**
 * A JSON graph in the value's own release, or the newest when it has none. An array of
 * `{hash, module}` gives a workload file, with the hashes as they are.
 */
export function save(value: Value): string {
  return isDatabase(value) ? textOf(writeDatabase(value)) : write(value, textOf);
}

/** The same in UTF-8, which also suits graphs too long for a string. */
export function saveBytes(value: Value): Uint8Array {
  return isDatabase(value) ? writeDatabase(value) : write(value, (bytes) => bytes.slice());
}
