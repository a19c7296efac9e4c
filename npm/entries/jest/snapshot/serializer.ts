import { Node } from 'irlens';
import { layOut } from './layout.js';
import { Names } from './names.js';
import { outline } from './outline.js';

const EXCERPT_LINES = 12;
const EXCERPT_WIDTH = 160;

// A runner makes one config for a snapshot, so the nodes in an array or object share their names.
const namesByConfig = new WeakMap<object, Names>();

/** For `expect.addSnapshotSerializer`. */
export const serializer = {
  test: (value: unknown): boolean => value instanceof Node,

  serialize(value: unknown, config: object = {}, indentation = ''): string {
    const names = namesByConfig.get(config) ?? new Names();
    namesByConfig.set(config, names);
    return [...layOut(outline(value), names)].join(`\n${indentation}`);
  },
};

/** The start of any IR value's text, for a failure message. */
export function printExcerpt(value: unknown): string {
  const lines: string[] = [];
  for (const line of layOut(outline(value), new Names())) {
    if (lines.length === EXCERPT_LINES) return [...lines, '…'].join('\n');
    lines.push(line.length > EXCERPT_WIDTH ? `${line.slice(0, EXCERPT_WIDTH)}…` : line);
  }
  return lines.join('\n');
}
