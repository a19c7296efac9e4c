// In the worker: any IR value as a tree, through the public API alone.
import {
  DataType,
  Device,
  Dict,
  type FieldRole,
  fieldsOf,
  Float,
  List,
  nameOf,
  Node,
  Shape,
  type Step,
  Tensor,
  type Value,
} from 'irlens';
import type { Route } from '../../protocol/address.js';
import { isText } from '../roots.js';

export interface Child {
  readonly label: string;
  readonly role: FieldRole;
  readonly step: Step;
  readonly value: Value;
}

const LONGEST_PREVIEW = 200;

/** Subclasses come first. */
const CLASS_NAMES = [
  [Float, 'float'],
  [Uint8Array, 'bytes'],
  [Tensor, 'Tensor'],
  [DataType, 'DataType'],
  [Device, 'Device'],
  [Shape, 'Shape'],
  [List, 'List'],
  [Dict, 'Dict'],
  [Array, 'Array'],
  [Map, 'Map'],
] as const;

/** Each node of a text holds the whole file, and its offsets in it. */
const SOURCE_FIELDS = new Set(['source', 'begin', 'end']);

function shownFields(node: Node) {
  const fields = fieldsOf(node);
  if (!isText(node)) return fields;
  return fields.filter(({ name, role }) => role !== 'ignore' || !SOURCE_FIELDS.has(name));
}

export function childCount(value: Value): number {
  if (value instanceof Node) return shownFields(value).length;
  if (value instanceof Map) return value.size;
  return Array.isArray(value) ? value.length : 0;
}

export function childrenOf(value: Value, from = 0, to = Infinity): Child[] {
  if (value instanceof Node) {
    return shownFields(value)
      .slice(from, to)
      .map(({ name, ...field }) => ({ ...field, label: name, step: { kind: 'attr', key: name } }));
  }
  if (value instanceof Map) {
    return [...(value as Map<Value, Value>)].slice(from, to).map(([key, item]) => ({
      label: typeof key === 'string' ? key : (nameOf(key) ?? (previewOf(key) || typeOf(key))),
      role: 'use',
      step: { kind: 'mapItem', key },
      value: item,
    }));
  }
  if (!Array.isArray(value)) return [];
  return (value as Value[]).slice(from, to).map((item, i) => ({
    label: String(from + i),
    role: 'use',
    step: { kind: 'arrayItem', key: from + i },
    value: item,
  }));
}

/** The children passed on the way; null if the route leads nowhere, as one from a URL may. */
export function follow(root: Value, route: Route): Child[] | null {
  const way: Child[] = [];
  for (const position of route) {
    const child = childrenOf(way.length > 0 ? way.at(-1)?.value : root, position, position + 1).at(
      0,
    );
    if (child === undefined) return null;
    way.push(child);
  }
  return way;
}

/** As far as the steps can be followed. */
export function routeOf(root: Value, steps: readonly Step[]): number[] {
  const route: number[] = [];
  let value = root;
  for (const { kind, key } of steps) {
    const children = childrenOf(value);
    const position = children.findIndex(({ step }) => step.kind === kind && step.key === key);
    if (position < 0) break;
    route.push(position);
    value = children[position].value;
  }
  return route;
}

export function typeOf(value: Value): string {
  if (value === null || value === undefined) return 'None';
  if (value instanceof Node) return value.typeKey;
  if (typeof value === 'number') {
    return Number.isSafeInteger(value) && !Object.is(value, -0) ? 'int' : 'float';
  }
  if (typeof value === 'bigint') return 'int';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'string') return 'string';
  // A minifier renames classes, so their own names will not do.
  const found = CLASS_NAMES.find(([type]) => value instanceof type);
  return found?.[1] ?? 'value';
}

function scalarOf(value: Value): string | undefined {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, LONGEST_PREVIEW));
  if (value instanceof Float || value instanceof DataType || value instanceof Device) {
    return value.toString();
  }
  if (value === undefined || typeof value === 'object') return undefined;
  return Object.is(value, -0) ? '-0.0' : String(value);
}

/** What the value holds in a few words, without its type. */
export function previewOf(value: Value): string {
  if (value instanceof Tensor) return `${value.dtype}[${value.shape.join(', ')}]`;
  if (value instanceof Uint8Array) return `${value.length} bytes`;
  if (value instanceof Node) {
    const scalars = fieldsOf(value).flatMap((field) =>
      field.role === 'ignore' ? [] : (scalarOf(field.value) ?? []),
    );
    return (nameOf(value) ?? scalars.join(', ')).slice(0, LONGEST_PREVIEW);
  }
  if (value instanceof Shape)
    return `[${value.slice(0, 20).join(', ')}${value.length > 20 ? ', …' : ''}]`;
  if (value instanceof Map || Array.isArray(value)) {
    const count = childCount(value);
    return count === 1 ? '1 item' : `${count} items`;
  }
  const isCut = typeof value === 'string' && value.length > LONGEST_PREVIEW;
  return (scalarOf(value) ?? '') + (isCut ? '…' : '');
}
