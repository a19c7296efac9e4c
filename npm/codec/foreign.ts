// What an ignored field holds that has no meaning in the IR, such as another parser's nodes. The
// node keeps it as it is, and the core sees None in its place.
import type { Value } from '../base/value.js';
import { isNode } from '../model/node.js';
import type { NodeType } from '../model/schema.js';
import { findTag, rawSlotsOf } from '../model/slots.js';
import { hasChildren } from '../wasm/layout.js';

/** Those that hold such a value at some depth, or hold themselves. */
const foreignContainers = new WeakSet();

/** Until a node holds such a value, nothing need look for one. */
export const foreign = { isInUse: false };

export function isMeaningless(value: unknown): boolean {
  if (typeof value === 'object') return value !== null && findTag(value) === undefined;
  return typeof value === 'function' || typeof value === 'symbol';
}

const isKnownForeign = (value: Value): boolean =>
  isMeaningless(value) || foreignContainers.has(value as object);

function containerSlots(value: Value): readonly Value[] | undefined {
  if (typeof value !== 'object' || value === null || isNode(value)) return undefined;
  const tag = findTag(value);
  return tag !== undefined && hasChildren(tag) ? rawSlotsOf(value, tag) : undefined;
}

function reachesForeign(root: Value): boolean {
  const isOpen = new Map<Value, boolean>();
  const frames = [{ source: null as Value, slots: [root] as readonly Value[], next: 0 }];
  while (frames.length > 0) {
    const frame = frames[frames.length - 1];
    if (frame.next === frame.slots.length) {
      isOpen.set(frames.pop()?.source, false);
      continue;
    }
    const value = frame.slots[frame.next++];
    if (isKnownForeign(value) || isOpen.get(value)) return true;
    const slots = isOpen.has(value) ? undefined : containerSlots(value);
    if (slots === undefined) continue;
    isOpen.set(value, true);
    frames.push({ source: value, slots, next: 0 });
  }
  return false;
}

/** A schema gives even its ignored fields a type, so only a program's own take anything. */
export function takesAnything(type: NodeType, field: number): boolean {
  return type.schema === undefined && type.fields[field].role === 'ignore';
}

/** Whether a field that takes anything must keep `value` as it is. */
export function admitForeign(value: Value): boolean {
  if (!isKnownForeign(value)) {
    if (typeof value !== 'object' || value === null || isNode(value)) return false;
    if (!reachesForeign(value)) return false;
    foreignContainers.add(value);
  }
  return (foreign.isInUse = true);
}

/** The fields of a node as the core sees them. */
export function withoutForeign(type: NodeType, slots: readonly Value[]): readonly Value[] {
  return slots.map((slot, i) => (takesAnything(type, i) && isKnownForeign(slot) ? null : slot));
}
