// The words of a graph, as src/graph/value.h defines them.

/** A value as the core holds it: a node's byte address, or None, a bool or a small int. */
export type Bits = number;

export const enum Tag {
  Object,
  Array,
  List,
  Map,
  Dict,
  Int,
  Float,
  DataType,
  Device,
  String,
  Bytes,
  BigInt,
  Shape,
  Tensor,
  None,
  Bool,
}

export const NONE: Bits = 2;
export const FALSE: Bits = 6;
export const TRUE: Bits = 10;
export const SMALL_INT_LIMIT = 2 ** 29;

const REFERENCED = 16;

export const hasChildren = (tag: Tag): boolean => tag <= Tag.Dict;
export const isMapping = (tag: Tag): boolean => tag === Tag.Map || tag === Tag.Dict;

export const isAddress = (bits: Bits): boolean => (bits & 3) === 0;
export const isSmallInt = (bits: Bits): boolean => (bits & 3) === 1;
export const smallInt = (value: number): Bits => (value << 2) | 1;

export const tagOfHeader = (header: number): Tag => header & 15;
export const typeOfHeader = (header: number): number => header >>> 14;
export const objectHeader = (type: number, fields: number): number => (type << 14) | (fields << 6);
export const withOneMoreReference = (header: number): number =>
  header | REFERENCED | ((header & REFERENCED) << 1);
