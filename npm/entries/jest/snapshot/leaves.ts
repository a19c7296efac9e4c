// The text of values that have no children.

import { DataType, Device, fingerprint, Float, float, Tensor, type TypedArray } from 'irlens';
import { quote } from '../../../base/terminal.js';

const MOST_ELEMENTS = 16;

export const word = (text: string): string =>
  /^[\p{L}\p{N}_$]+$/u.test(text) ? text : quote(text);

export const dottedWord = (text: string): string => text.split('.').map(word).join('.');

/** Row-major; undefined when there are many, or when `data` holds them as raw bits. */
function fewElements(tensor: Tensor): (number | bigint)[] | undefined {
  const { data, dtype, shape, byteOffset } = tensor;
  const count = shape.reduce((product, size) => product * size, 1);
  const first = byteOffset / data.BYTES_PER_ELEMENT;
  const readable = Tensor.from(data).dtype === dtype && Number.isInteger(first);
  return count <= MOST_ELEMENTS && readable ? tensor.toArray() : undefined;
}

function contentText(value: object, elements: Iterable<number | bigint> | undefined): string {
  if (elements === undefined) return `<fingerprint ${fingerprint(value)}>`;
  return `[${Array.from(elements, leafText).join(', ')}]`;
}

export function leafText(value: unknown): string {
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'number')
    return String(Number.isSafeInteger(value) && !Object.is(value, -0) ? value : float(value));
  if (typeof value === 'bigint' || typeof value === 'boolean') return String(value);
  if (value instanceof Float) return value.toString();
  if (value instanceof DataType) return `DataType(${value.name})`;
  if (value instanceof Device) return `Device(${value.toString()})`;
  const tag = Object.prototype.toString.call(value);
  if (tag === '[object Uint8Array]') {
    const bytes = value as Uint8Array;
    const shown = bytes.length > MOST_ELEMENTS ? undefined : bytes;
    return `bytes(${bytes.length}) ${contentText(bytes, shown)}`;
  }
  if (value instanceof Tensor || (ArrayBuffer.isView(value) && tag !== '[object DataView]')) {
    const tensor = Tensor.from(value as Tensor | TypedArray);
    const content = contentText(tensor, fewElements(tensor));
    return `Tensor(${tensor.dtype}, [${tensor.shape.join(', ')}]) ${content}`;
  }
  return tag;
}
