import { objectHeader } from '../wasm/layout.js';
import { runtime } from '../wasm/runtime.js';
import { IrlensError } from '../base/errors.js';
import { type Releases, releasesOf, type Schema, schemaById } from './schema.js';
import { fieldValue, Node, stateOf } from './node.js';

export type NodeKind = 'tree' | 'var' | 'dag' | 'const-tree' | 'singleton';
export type FieldRole = 'use' | 'ignore' | 'def' | 'def-non-recursive';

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
  /** For a module, the field that maps global variables to functions. */
  readonly membersField: number | undefined;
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
    this.header = objectHeader(id, facts.fields.length);
    this.ownReleases = releasesOf(facts.schema === undefined ? [] : [facts.schema]);
    this.nodeClass = makeClass(this);
  }
}

const TYPE = Symbol('irlens.type');

/** Classes written by hand for a type key, in every schema that has it. */
export const specialClasses = new Map<string, typeof Node>();

/** The type of a node class or of a subclass of one. */
export function findTypeOfClass(nodeClass: unknown): NodeType | undefined {
  return typeof nodeClass === 'function' ? (nodeClass as { [TYPE]?: NodeType })[TYPE] : undefined;
}

export function typeOfClass(nodeClass: unknown): NodeType {
  const type = findTypeOfClass(nodeClass);
  if (type !== undefined) return type;
  throw new IrlensError(
    'bad-argument',
    'nodes are made by the classes of defineNode and nodeClass',
  );
}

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
      return fieldValue(stateOf(this), index);
    });
  }
  return nodeClass;
}

const types: (NodeType | undefined)[] = [];

export function nodeType(id: number): NodeType {
  return (types[id] ??= new NodeType(id));
}
