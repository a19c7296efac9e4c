// What a snapshot shows of one node or container.

import { Dict, fieldsOf, kindOf, List, Node, Shape } from 'irlens';
import { dottedWord, leafText, word } from './leaves.js';

export interface Parts {
  open: string;
  close: string;
  /** `prefix` is the text before a child, such as `body: `. */
  children: { prefix: string; value: unknown }[];
  /** Set for a var, singleton or dag node, which gets a label. A dag node has no `name`. */
  identity?: { owner: object; name?: string };
}

const NAME_FIELDS = ['name', 'name_hint'];

function partsOfNode(node: Node): Parts {
  const kind = kindOf(node);
  const fields = fieldsOf(node);
  const isNamed = kind === 'var' || kind === 'singleton';
  const texts = fields.filter(({ value }) => typeof value === 'string');
  const nameField =
    texts.find(({ name }) => NAME_FIELDS.includes(name)) ??
    texts.find(({ role }) => isNamed && role === 'ignore');
  // Ignored fields hold spans and counters, which would make snapshots unstable.
  const children = fields
    .filter((field) => (field === nameField ? !isNamed : field.role !== 'ignore'))
    .map(({ name, value }) => ({ prefix: `${word(name)}: `, value }));
  const name = isNamed ? word((nameField?.value as string | undefined) || '_') : undefined;
  const identity = isNamed || kind === 'dag' ? { owner: node, name } : undefined;
  const type = dottedWord(node.typeKey);
  const [open, close] = children.length === 0 ? [type, ''] : [`${type} {`, '}'];
  return { open, close, children, identity };
}

function partsOfMapping(entries: [unknown, unknown][], open: string): Parts {
  if (entries.some(([key]) => typeof key === 'object' && key !== null)) {
    // Object keys have no order but that of their entries.
    const children = entries.flatMap(([key, value]) => [
      { prefix: 'key ', value: key },
      { prefix: 'value ', value },
    ]);
    return { open, close: '}', children };
  }
  const children = entries.map(([key, value]) => ({ prefix: `${leafText(key)}: `, value }));
  children.sort((a, b) => (a.prefix < b.prefix ? -1 : Number(a.prefix > b.prefix)));
  return { open, close: '}', children };
}

/** Undefined for a leaf. Built-in classes are told apart without `instanceof`, for any realm. */
export function partsOf(value: unknown): Parts | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (value instanceof Node) return partsOfNode(value);
  if (Array.isArray(value)) {
    const open = value instanceof List ? 'List [' : value instanceof Shape ? 'Shape [' : '[';
    const children = Array.from(value, (item: unknown) => ({ prefix: '', value: item }));
    return { open, close: ']', children };
  }
  if (Object.prototype.toString.call(value) === '[object Map]') {
    const entries = [...(value as Map<unknown, unknown>)];
    return partsOfMapping(entries, value instanceof Dict ? 'Dict {' : '{');
  }
  const prototype: unknown = Object.getPrototypeOf(value);
  const isPlain = prototype === null || Object.getPrototypeOf(prototype) === null;
  return isPlain ? partsOfMapping(Object.entries(value), '{') : undefined;
}
