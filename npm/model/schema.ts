import { runtime } from '../wasm/runtime.js';
import type { NodeClass } from './define.js';
import { badArgument, IrlensError } from '../base/errors.js';
import { nodeType } from './node-type.js';

/** The release of every value that was read from TVMScript text. */
export const SCRIPT_RELEASE = 'script';

/** Only this file has it, so no id reaches the core unless the core gave it. */
const MAKER = Symbol();

/** The node types of one build of TVM. */
export class Schema {
  /** Such as `0.27.0.post1`. */
  readonly version: string;
  /** Such as `0.27`. */
  readonly release: string;

  /** @internal */
  constructor(
    /** @internal */
    readonly id: number,
    maker: symbol,
  ) {
    if (maker !== MAKER) {
      throw new IrlensError('bad-argument', 'a Schema is the `schema` of a loaded node');
    }
    const rt = runtime();
    const facts = rt.json<{ version: string; release: string }>(rt.core.describeSchema(id));
    this.version = facts.version;
    this.release = facts.release;
  }

  /** The class of a type, which constructs its nodes. Fields with a default may be left out. */
  nodeClass(typeKey: string): NodeClass {
    if (typeof typeKey !== 'string') throw badArgument('a type key', 'a string', typeKey);
    const rt = runtime();
    const id = rt.settle(rt.core.findType(this.id, typeKey));
    if (id >= 0) return nodeType(id).nodeClass as unknown as NodeClass;
    throw new IrlensError(
      'unknown-type',
      `type ${JSON.stringify(typeKey)} is not in the schema of TVM ${this.release}`,
    );
  }
}

const schemas = new Map<number, Schema>();

export function schemaById(id: number): Schema {
  let schema = schemas.get(id);
  if (schema === undefined) schemas.set(id, (schema = new Schema(id, MAKER)));
  return schema;
}

/** The schemas that a value could belong to, the likeliest first; null when any will do. */
export type Releases = readonly Schema[] | null;

const internedReleases = new Map<string, Releases>();

/** The same list gives the same array, so that the usual check is one comparison. */
export function releasesOf(ids: readonly number[]): Releases {
  if (ids.length === 0) return null;
  const key = ids.join();
  let releases = internedReleases.get(key);
  if (releases === undefined) internedReleases.set(key, (releases = ids.map(schemaById)));
  return releases;
}

export function commonReleases(a: Releases, b: Releases): Releases {
  if (a === b || b === null) return a;
  if (a === null) return b;
  const common = a.filter(({ release }) => b.some((other) => other.release === release));
  if (common.length > 0) return releasesOf(common.map(({ id }) => id));
  const [left, right] = [a, b].map(([{ release }]) =>
    release === SCRIPT_RELEASE ? 'TVMScript text' : `TVM ${release}`,
  );
  throw new IrlensError(
    'schema-mismatch',
    `the values come from ${left} and ${right}, whose node types differ; ` +
      'diff compares such values approximately, as TVMScript',
  );
}
