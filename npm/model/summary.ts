import { describeArgument } from '../base/errors.js';
import { quote } from '../base/terminal.js';
import { type Value, wording } from '../base/value.js';
import { isMapping, Tag } from '../wasm/layout.js';
import { fieldValue, isNode, nameOf, type Node, stateOf } from './node.js';
import { findTag, rawSlotsOf } from './slots.js';
import { Tensor } from './tensor.js';

const MOST_ITEMS = 4;
const MOST_CHARACTERS = 60;

const printable = (text: string): string => quote(text).slice(1, -1);

function summarizeNode(node: Node, depth: number): string {
  const state = stateOf(node);
  const { key, fields, nameField } = state.type;
  const shown = [...fields.keys()].filter((i) => i === nameField || fields[i].role !== 'ignore');
  if (shown.length === 0) return printable(key);
  if (depth === 0) {
    const name = nameOf(node);
    return `${printable(key)} ${name === undefined ? '{…}' : summarize(name)}`;
  }
  const parts = shown.map(
    (i) => `${printable(fields[i].name)}: ${summarize(fieldValue(state, i), depth - 1)}`,
  );
  return `${printable(key)} { ${parts.join(', ')} }`;
}

function summarizeContainer(container: object, tag: Tag, depth: number): string {
  const slots = rawSlotsOf(container, tag);
  const stride = isMapping(tag) ? 2 : 1;
  const count = slots.length / stride;
  const parts: string[] = [];
  for (let i = 0; i < Math.min(count, depth < 0 ? 0 : MOST_ITEMS); i++) {
    const entry = slots.slice(stride * i, stride * (i + 1));
    parts.push(entry.map((slot) => summarize(slot, isNode(slot) ? 0 : depth - 1)).join(': '));
  }
  if (parts.length < count)
    parts.push(`… ${count - parts.length}${parts.length > 0 ? ' more' : ''}`);
  const label =
    tag === Tag.List ? 'List ' : tag === Tag.Dict ? 'Dict ' : tag === Tag.Shape ? 'Shape ' : '';
  return isMapping(tag) ? `${label}{${parts.join(', ')}}` : `${label}[${parts.join(', ')}]`;
}

/** One short line, however large the value. `depth` bounds the recursion. */
export function summarize(value: Value, depth = 1): string {
  if (typeof value === 'string') {
    return value.length > MOST_CHARACTERS
      ? `${quote(value.slice(0, MOST_CHARACTERS))}…`
      : quote(value);
  }
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'function') return describeArgument(value);
  if (typeof value !== 'object') return Object.is(value, -0) ? '-0.0' : String(value);
  if (isNode(value)) return summarizeNode(value, Math.max(depth, 0));
  const tag = findTag(value);
  switch (tag) {
    case undefined:
      return describeArgument(value);
    case Tag.Float:
    case Tag.DataType:
    case Tag.Device:
      return (value as { toString(): string }).toString();
    case Tag.Bytes:
      return `bytes(${(value as Uint8Array).length})`;
    case Tag.Tensor: {
      const { dtype, shape } = Tensor.from(value as Tensor);
      return `Tensor ${dtype}${summarize(shape)}`;
    }
    default:
      return summarizeContainer(value, tag, depth);
  }
}

Object.assign(wording, { nameOf, summarize });
