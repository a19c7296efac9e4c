import { checkedSwitch, checkOptionNames } from '../base/arguments.js';
import { badArgument, IrlensError } from '../base/errors.js';
import type { Loaded } from '../base/value.js';
import { runtime } from '../wasm/runtime.js';
import { type FieldRole, findTypeOfClass, Node, type NodeClass, type NodeKind } from './node.js';
import type { AsRead } from './records.js';
import { nodeType, type NodeType } from './schema.js';

/** A node whose fields are known only at run time, such as a loaded one. */
export type AnyNode = Node & Readonly<Record<string, Loaded>>;

declare const FIELD_TYPE: unique symbol;
type TypedRole<T> = FieldRole & { readonly [FIELD_TYPE]: [T] };
type FieldsFrom<Roles> = {
  -readonly [Name in keyof Roles]: Roles[Name] extends TypedRole<infer T> ? T : Loaded;
};

/** A role that also states the field's type: `fields: { name: field<string>('ignore') }`. */
export function field<T>(role: FieldRole = 'use'): TypedRole<T> {
  return role as TypedRole<T>;
}

/** What `defineNode` needs to know of a type. */
export interface NodeDefinition<Roles, Inherited> {
  /** How its nodes compare. By default, the kind of the base class, or else `tree`. */
  kind?: NodeKind;
  /** Each field's role, in the order of comparison. */
  fields?: Roles;
  extends?: NodeClass<Inherited> | NominalClass<string, Inherited>;
  /** A definition anywhere inside the node, down to the next scope, binds throughout it. */
  scope?: boolean;
  /** The node is a module, and this field maps names to functions. */
  module?: string;
  /** The node is a call, and this field holds the callee's name. */
  calls?: string;
  /** See `NominalDefinition`. */
  nominal?: false;
}

/** The definition of a type that TypeScript tells from all others. */
export interface NominalDefinition<Roles, Inherited> extends Omit<
  NodeDefinition<Roles, Inherited>,
  'nominal'
> {
  nominal: true;
}

type ReadFields<Fields> = { readonly [Name in keyof Fields]: AsRead<Fields[Name]> };

/** The class of a nominal type, whose nodes have a literal `typeKey`. */
export interface NominalClass<Key extends string, Fields> {
  new (fields: ReadFields<Fields>): Node & ReadFields<Fields> & { readonly typeKey: Key };
  readonly typeKey: Key;
}

const definedTypes = new Map<string, NodeType>();

function baseType(base: unknown): NodeType | undefined {
  if (base === undefined) return undefined;
  const type = findTypeOfClass(base);
  if (type !== undefined && type.schema === undefined) return type;
  throw badArgument('extends', 'a class from defineNode', base);
}

function fieldList(typeKey: string, fields: unknown): { name: string; role: unknown }[] {
  if (typeof fields !== 'object' || fields === null || Array.isArray(fields)) {
    throw badArgument('fields', "an object of roles, such as { body: 'use' }", fields);
  }
  return Object.entries(fields as Record<string, unknown>).map(([name, role]) => {
    if (name in Node.prototype) {
      throw new IrlensError(
        'bad-definition',
        `type "${typeKey}": every node has "${name}", so no field can`,
      );
    }
    if (typeof role !== 'string') throw badArgument(`the role of "${name}"`, 'a string', role);
    return { name, role };
  });
}

/** The settings that are given, for the core's definition. The base supplies the others. */
function rulesOf({ scope, module, calls }: Partial<Record<string, unknown>>): object {
  for (const [option, name] of Object.entries({ module, calls })) {
    if (typeof (name ?? '') !== 'string') throw badArgument(option, 'the name of a field', name);
  }
  const given = { scope: scope == null ? null : checkedSwitch('scope', scope), module, calls };
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value != null));
}

/** Defines a nominal node type. State the types of its fields with `field`. */
export function defineNode<
  Key extends string,
  Roles extends Record<string, FieldRole> = Record<never, never>,
  Inherited = unknown,
>(
  typeKey: Key,
  definition: NominalDefinition<Roles, Inherited>,
): NominalClass<Key, Inherited & FieldsFrom<Roles>>;
/** Defines a node type. Defining it again in the same way gives the same class. */
export function defineNode<
  Roles extends Record<string, FieldRole> = Record<never, never>,
  Inherited = unknown,
>(
  typeKey: string,
  definition?: NodeDefinition<Roles, Inherited>,
): NodeClass<Inherited & FieldsFrom<Roles>>;
/** With the types of its own fields stated: `defineNode<{ name: string }>(...)`. */
export function defineNode<Fields extends object, Inherited = unknown>(
  typeKey: string,
  definition: NodeDefinition<{ [Name in keyof Fields]: FieldRole }, Inherited>,
): NodeClass<Inherited & Fields>;
export function defineNode(
  typeKey: string,
  definition: NodeDefinition<unknown, unknown> | NominalDefinition<unknown, unknown> = {},
): NodeClass<unknown> {
  if (typeof typeKey !== 'string') throw badArgument('a type key', 'a string', typeKey);
  checkOptionNames(definition, [
    'kind',
    'fields',
    'extends',
    'scope',
    'module',
    'calls',
    'nominal',
  ]);
  checkedSwitch('nominal', definition.nominal);
  const base = baseType(definition.extends);
  const kind: unknown = definition.kind ?? base?.kind ?? 'tree';
  if (typeof kind !== 'string') throw badArgument('kind', 'a string', kind);
  const text = JSON.stringify({
    key: typeKey,
    kind,
    fields: fieldList(typeKey, definition.fields ?? {}),
    ...rulesOf({ ...definition }),
  });
  const rt = runtime();
  const type = nodeType(rt.settle(rt.core.defineType(text, base?.id ?? -1)));
  if ((definedTypes.get(typeKey) ?? type) !== type) {
    throw new IrlensError(
      'bad-definition',
      `type "${typeKey}" is already defined, with another kind, base, fields or settings`,
    );
  }
  definedTypes.set(typeKey, type);
  return type.nodeClass as unknown as NodeClass<unknown>;
}
