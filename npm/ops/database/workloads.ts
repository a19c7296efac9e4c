// A MetaSchedule database is a plain array of workloads.
import { badArgument } from '../../base/errors.js';
import { type Encoder, withEncoder } from '../../codec/encoder.js';
import { type CompareOptions, encodeOptions, pairingFreeVars } from '../../codec/options.js';
import { isNode, type Node, stateOf } from '../../model/node.js';
import { type Bits, Tag } from '../../wasm/layout.js';
import { runtime } from '../../wasm/runtime.js';

/** One line of a workload file. Tuning records name it by its index in the database. */
export interface Workload {
  /** As stored, unsigned. */
  readonly hash: bigint;
  readonly module: Node;
}

/** Which workload something is about. */
export interface WorkloadLabel {
  /** In its array, from 0. */
  readonly index: number;
  /** In the file that it was loaded from, from 1. */
  readonly line: number;
  readonly hash: bigint;
  /** Its blocks and the shapes of its buffers. */
  readonly description: string;
}

/** The line that each loaded workload came from. */
export const workloadLines = new WeakMap<Workload, number>();

function isWorkload(value: unknown): value is Workload {
  if (typeof value !== 'object' || value === null || isNode(value)) return false;
  const { hash, module } = value as Partial<Workload>;
  const isModule = isNode(module) && stateOf(module).type.membersField !== undefined;
  return isModule && typeof hash === 'bigint' && Object.keys(value).length === 2;
}

/** Whether `value` is an array of one or more `{hash, module}`, as a workload file loads. */
export function isDatabase(value: unknown): value is readonly Workload[] {
  return Array.isArray(value) && value.length > 0 && value.findIndex((v) => !isWorkload(v)) < 0;
}

/** An empty array is a database only where one is expected. */
export function isDatabaseOrEmpty(value: unknown): value is readonly Workload[] {
  return isDatabase(value) || (Array.isArray(value) && value.length === 0);
}

/** An array of the modules, which need not be of one release. */
function encodeModules(encoder: Encoder, database: readonly Workload[]): Bits {
  const modules = database.map(({ module }) => {
    encoder.releases = null;
    return encoder.encode(module);
  });
  return encoder.arena.addContainer(Tag.Array, modules, 0, modules.length);
}

function askCore<T>(
  databases: readonly (readonly Workload[])[],
  call: (encoded: Bits[], encoder: Encoder) => string,
): T {
  for (const database of databases as unknown[]) {
    if (isDatabaseOrEmpty(database)) continue;
    throw badArgument('a database', 'an array of {hash, module}', database);
  }
  const modules = databases.flat().map(({ module }) => module);
  return withEncoder(modules, (encoder) => {
    const encoded = databases.map((database) => encodeModules(encoder, database));
    return runtime().json<T>(call(encoded, encoder));
  });
}

/** A label for each workload, since their functions are all called `main`. */
export function labelWorkloads(database: readonly Workload[]): WorkloadLabel[] {
  const descriptions = askCore<string[]>([database], ([modules]) =>
    runtime().core.describeWorkloads(modules),
  );
  return database.map((workload, index) => ({
    index,
    line: workloadLines.get(workload) ?? index + 1,
    hash: workload.hash,
    description: descriptions[index],
  }));
}

/** The groups of equal workloads, by index. Stored hashes and `global_symbol` do not count. */
export function repeatedWorkloads(
  database: readonly Workload[],
  options?: CompareOptions,
): number[][] {
  return askCore([database], ([modules], encoder) =>
    runtime().core.repeatedWorkloads(modules, ...encodeOptions(encoder, pairingFreeVars(options))),
  );
}

/** The partner of each left workload that has one. */
export function matchWorkloads(
  a: readonly Workload[],
  b: readonly Workload[],
  options?: CompareOptions,
): Map<number, number> {
  const pairs = askCore<[number, number][]>([a, b], ([lhs, rhs], encoder) =>
    runtime().core.matchWorkloads(lhs, rhs, ...encodeOptions(encoder, pairingFreeVars(options))),
  );
  return new Map(pairs);
}
