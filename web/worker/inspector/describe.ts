// In the worker: what the inspector says about values.
import {
  type CompareOptions,
  DataType,
  type FieldRole,
  fingerprint,
  IrlensError,
  kindOf,
  Node,
  Path,
  structuralHash,
  Tensor,
  type Value,
} from 'irlens';
import { PAGE_SIZE, type Route } from '../../protocol/address.js';
import { isText } from '../roots.js';
import { type Child, childCount, childrenOf, follow, previewOf, typeOf } from './values.js';

export interface Entry {
  readonly label: string;
  readonly role: FieldRole;
  readonly type: string;
  readonly preview: string;
  readonly childCount: number;
}

export interface TensorFacts {
  /** With the lanes of a vector type as a last axis. */
  readonly shape: readonly number[];
  readonly dtype: string;
  readonly count: number;
  /** The first elements in row-major order. */
  readonly values: readonly string[];
}

interface NodeFacts extends Entry {
  readonly kind: string | null;
  readonly path: string;
  /** Null in text, which TVM does not hash. */
  readonly hash: string | null;
  readonly fingerprint: string;
  /** The first page of them. */
  readonly children: readonly Entry[];
  readonly tensor: TensorFacts | null;
  /** The whole of a string that its preview cuts short. */
  readonly text: string | null;
}

const MOST_TENSOR_VALUES = 256;
const LONGEST_TEXT = 20_000;

export function entryOf({ label, role, value }: Omit<Child, 'step'>): Entry {
  return {
    label,
    role,
    type: typeOf(value),
    preview: previewOf(value),
    childCount: childCount(value),
  };
}

export function rootEntry(root: Value): Entry {
  return entryOf({ label: '<root>', role: 'use', value: root });
}

/** For each level of `route`, the page that holds its position. */
export function pagesAlong(root: Value, route: Route): Entry[][] {
  const way = follow(root, route) ?? [];
  return way.map((_, level) => {
    const from = route[level] - (route[level] % PAGE_SIZE);
    return childrenOf(level > 0 ? way[level - 1].value : root, from, from + PAGE_SIZE).map(entryOf);
  });
}

export function pageOf(root: Value, route: Route, from: number): Entry[] {
  const way = follow(root, route);
  if (way === null) return [];
  return childrenOf(way.length > 0 ? way.at(-1)?.value : root, from, from + PAGE_SIZE).map(entryOf);
}

/** Some values have no hash, and some tensors no readable elements. The rest still shows. */
function orReason<T>(compute: () => T, explain: (message: string) => T): T {
  try {
    return compute();
  } catch (error) {
    if (error instanceof IrlensError) return explain(error.message);
    throw error;
  }
}

/** A float32 read as a double has digits that mean nothing. */
function formatElement(element: number | bigint, dtype: string): string {
  if (typeof element === 'bigint' || dtype === 'float64' || Number.isInteger(element)) {
    return Object.is(element, -0) ? '-0' : String(element);
  }
  const shortest = [6, 7, 8, 9].map((digits) => Number(element.toPrecision(digits)));
  return String(shortest.find((rounded) => Math.fround(rounded) === element) ?? element);
}

function tensorFacts(tensor: Tensor): TensorFacts {
  const { dtype } = tensor;
  const { lanes } = new DataType(dtype);
  const shape = lanes > 1 ? [...tensor.shape, lanes] : tensor.shape;
  const values = orReason(
    () => tensor.toArray({ limit: MOST_TENSOR_VALUES }).map((x) => formatElement(x, dtype)),
    () => [],
  );
  return { shape, dtype, count: shape.reduce((product, size) => product * size, 1), values };
}

export function describe(root: Value, route: Route, options: CompareOptions): NodeFacts | null {
  const way = follow(root, route);
  if (way === null) return null;
  const last = way.at(-1);
  const value = last ? last.value : root;
  const entry = last ? entryOf(last) : rootEntry(root);
  const none = (message: string) => `none: ${message}`;
  const tensor = [
    value,
    ...(value instanceof Node ? childrenOf(value).map((c) => c.value) : []),
  ].find((candidate) => candidate instanceof Tensor);
  return {
    ...entry,
    kind: value instanceof Node ? kindOf(value) : null,
    path: new Path(
      way.map(({ step }) => step),
      value,
    ).toShortString(),
    hash: isText(root)
      ? null
      : orReason(() => `0x${structuralHash(value).toString(16).padStart(16, '0')}`, none),
    fingerprint: orReason(() => fingerprint(value, options), none),
    children: childrenOf(value, 0, PAGE_SIZE).map(entryOf),
    tensor: tensor ? tensorFacts(tensor) : null,
    text:
      typeof value === 'string' && entry.preview.endsWith('…')
        ? value.slice(0, LONGEST_TEXT)
        : null,
  };
}
