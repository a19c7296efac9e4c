// The schemas and node types that the core knows, each mirrored here once.
import { badArgument, IrlensError } from '../base/errors.js';
import { objectHeader } from '../wasm/layout.js';
import { runtime } from '../wasm/runtime.js';
import { type FieldRole, fieldOf, Node, type NodeClass, type NodeKind, TYPE } from './node.js';

/** A kind of IR, and what its values can do. */
export interface Family {
  /** Such as `tvm` for JSON graphs and `tvmscript` for text. More may come. */
  readonly name: string;
  /** What to call it in a message. */
  readonly title: string;
  /** Its nodes were read from text. They have a `line` and a `column`, and print as that text. */
  readonly hasSource: boolean;
}

/** What the core takes in the place of a schema's id. */
export const NO_SCHEMA = -1;

/** Only this file has it, so no id reaches the core unless the core gave it. */
const MAKER = Symbol();

/** The node types of one build of TVM. */
export class Schema {
  /** Such as `0.27.0.post1`. */
  readonly version: string;
  /** Such as `0.27`. */
  readonly release: string;
  readonly #family: Family;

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
    const facts = rt.json<Pick<Schema, 'version' | 'release' | 'family'>>(
      rt.core.describeSchema(id),
    );
    this.version = facts.version;
    this.release = facts.release;
    this.#family = Object.freeze(facts.family);
  }

  /** The kind of IR that its types belong to. */
  get family(): Family {
    return this.#family;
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
  const [left, right] = [a, b].map(([{ family, release }]) =>
    family.hasSource ? family.title : `${family.title} ${release}`,
  );
  throw new IrlensError(
    'schema-mismatch',
    `the values come from ${left} and ${right}, whose node types differ; ` +
      'diff compares such values approximately, as TVMScript',
  );
}

export interface FieldInfo {
  readonly name: string;
  readonly role: FieldRole;
  /** What the field may hold, in words; `any` unless a schema says. */
  readonly type: string;
  /** As a schema file spells it. */
  readonly default?: string;
}

interface TypeFacts {
  key: string;
  kind: NodeKind | 'unsupported';
  parent?: number;
  complete?: number;
  variantFields?: number[];
  schema?: number;
  nameField?: number;
  membersField?: number;
  fields: FieldInfo[];
}

/** A type of the core, with the JavaScript class of its nodes. */
export class NodeType {
  readonly key: string;
  readonly kind: NodeKind | 'unsupported';
  readonly parent: NodeType | undefined;
  /** For a variant, such as a type less a field that its build lacked: the type itself. */
  readonly complete: NodeType | undefined;
  /** The fields that make it a variant. */
  readonly variantFields: readonly number[];
  readonly schema: Schema | undefined;
  readonly fields: readonly FieldInfo[];
  readonly nameField: number | undefined;
  /** For a module, the field that maps global variables or names to functions. */
  readonly membersField: number | undefined;
  /** Its nodes are variables or singletons, which count by which object they are. */
  readonly hasIdentity: boolean;
  readonly fieldNames: readonly string[];
  readonly header: number;
  readonly ownReleases: Releases;
  readonly nodeClass: typeof Node;

  constructor(readonly id: number) {
    const rt = runtime();
    const facts = rt.json<TypeFacts>(rt.core.describeType(id));
    this.key = facts.key;
    this.kind = facts.kind;
    this.parent = facts.parent === undefined ? undefined : nodeType(facts.parent);
    this.complete = facts.complete === undefined ? undefined : nodeType(facts.complete);
    this.variantFields = facts.variantFields ?? [];
    this.schema = facts.schema === undefined ? undefined : schemaById(facts.schema);
    this.fields = facts.fields;
    this.nameField = facts.nameField;
    this.membersField = facts.membersField;
    this.hasIdentity = facts.kind === 'var' || facts.kind === 'singleton';
    this.fieldNames = facts.fields.map(({ name }) => name);
    this.header = objectHeader(id, facts.fields.length);
    this.ownReleases = releasesOf(facts.schema === undefined ? [] : [facts.schema]);
    this.nodeClass = makeClass(this);
  }
}

/** Classes written by hand for a type key, in every schema that has it. */
export const specialClasses = new Map<string, typeof Node>();

function makeClass(type: NodeType): typeof Node {
  const special = specialClasses.get(type.key);
  if (special !== undefined) return special;
  if (type.complete !== undefined) return type.complete.nodeClass;
  const nodeClass = class extends (type.parent?.nodeClass ?? Node) {};
  Object.defineProperties(nodeClass, {
    name: { value: type.key },
    typeKey: { value: type.key },
    [TYPE]: { value: type },
  });
  const define = (name: string, get: (this: Node) => unknown): void => {
    Object.defineProperty(nodeClass.prototype, name, { get, enumerable: true });
  };
  const names = new Set(type.fields.map(({ name }) => name));
  // A node stored as a name has none of its parent's fields.
  for (const { name } of type.parent?.fields ?? []) {
    if (!names.has(name)) Object.defineProperty(nodeClass.prototype, name, { value: undefined });
  }
  for (const name of names) {
    if (name in Node.prototype) continue;
    const index = type.fields.findLastIndex((field) => field.name === name);
    define(name, function () {
      return fieldOf(this, index);
    });
  }
  return nodeClass;
}

const types: (NodeType | undefined)[] = [];

export function nodeType(id: number): NodeType {
  return (types[id] ??= new NodeType(id));
}
