// The layout of a snapshot: lines, indentation and labels.

import type { Names } from './names.js';
import type { Outline } from './outline.js';

/** Anything up to this long stays on one line, and is repeated rather than labelled. */
const SHORT = 72;
/** Deeper levels are not indented further, or the text would grow with the square of the depth. */
const MOST_INDENTS = 40;

/** `%x = ` or `#1 = ` where a labelled value first appears; after that the label stands for it. */
function label(value: Outline, names: Names): { text: string; isReference: boolean } {
  const { identity, uses, width } = value;
  const owner = identity?.owner ?? value;
  const known = names.find(owner);
  if (known !== undefined) return { text: known, isReference: true };
  const isLabelled = identity !== undefined || (uses > 1 && width > SHORT);
  return { text: isLabelled ? `${names.add(owner, identity?.name)} = ` : '', isReference: false };
}

/** The recursion is bounded by SHORT, since every level adds to the width. */
function oneLine(value: Outline, names: Names): string {
  const { text, isReference } = label(value, names);
  if (isReference) return text;
  const items = value.children.map((child) => child.prefix + oneLine(child.value, names));
  const gap = value.close === '}' && items.length > 0 ? ' ' : '';
  return text + value.open + gap + items.join(', ') + gap + value.close;
}

export function* layOut(root: Outline, names: Names): Generator<string> {
  const pending: (string | { prefix: string; value: Outline; depth: number })[] = [
    { prefix: '', value: root, depth: 0 },
  ];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === 'string') {
      yield next;
      continue;
    }
    const { prefix, value, depth } = next;
    const margin = '  '.repeat(Math.min(depth, MOST_INDENTS));
    const comma = depth > 0 ? ',' : '';
    if (value.width <= SHORT || value.children.length === 0) {
      yield margin + prefix + oneLine(value, names) + comma;
      continue;
    }
    const { text, isReference } = label(value, names);
    yield margin + prefix + text + (isReference ? comma : value.open);
    if (isReference) continue;
    pending.push(margin + value.close + comma);
    for (const child of value.children.toReversed()) pending.push({ ...child, depth: depth + 1 });
  }
}
