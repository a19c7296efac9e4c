// Turns the positions that the core reports into Paths.
import { Path, type Step, type StepKind, type TextPosition } from '../base/path.js';
import type { Value } from '../base/value.js';
import { isMapping } from '../wasm/layout.js';
import { fieldValue, isNode, type Node, stateOf } from './node.js';
import { slotOf, slotsOf, tagOfObject } from './slots.js';

/** A path as the core reports it; see EmitPath in bindings/session.h. */
export interface CorePath {
  steps: number[];
  keyRoute?: number[];
}

/** In the order of the core's StepKind. */
export const CORE_STEP_KINDS = [
  'attr',
  'arrayItem',
  'mapItem',
  'arrayItemMissing',
  'mapItemMissing',
] as const;

const fieldSteps = new WeakMap<object, readonly Step[]>();

/** One object serves every path through that field, since a path can have millions of steps. */
function fieldStep(node: Node, field: number): Step {
  const { type } = stateOf(node);
  let steps = fieldSteps.get(type);
  if (steps === undefined) {
    steps = type.fields.map(({ name }) => Object.freeze({ kind: 'attr', key: name }));
    fieldSteps.set(type, steps);
  }
  return steps[field];
}

/** The step that enters a slot. A map's key is reached by the same step as its value. */
export function stepInto(source: object, slots: readonly Value[], slot: number): Step {
  if (isNode(source)) return fieldStep(source, slot);
  if (isMapping(tagOfObject(source))) return { kind: 'mapItem', key: slots[slot - (slot % 2)] };
  return { kind: 'arrayItem', key: slot };
}

/** Where a node was, if it was read from text. */
export function positionOf(value: Value): TextPosition | undefined {
  if (!isNode(value) || !value.schema?.family.hasSource) return undefined;
  const { line, column } = value as Partial<TextPosition>;
  return line && column ? { line, column } : undefined;
}

/** Follows slots down from a value. It lists each container once, however many paths cross it. */
export class SlotFollower {
  readonly #listed = new Map<Value, readonly Value[]>();

  step(source: Value, slot: number): Step {
    return stepInto(source as object, isNode(source) ? [] : this.#slotsOf(source), slot);
  }

  value(source: Value, slot: number): Value {
    return isNode(source) ? fieldValue(stateOf(source), slot) : this.#slotsOf(source)[slot];
  }

  /** The path that enters each slot in turn, and then takes the step to what is `missing`. */
  path(root: Value, slots: Iterable<number>, missing?: Step): Path {
    const steps: Step[] = [];
    let value = root;
    let position = positionOf(root);
    for (const slot of slots) {
      steps.push(this.step(value, slot));
      value = this.value(value, slot);
      position = positionOf(value) ?? position;
    }
    if (missing) steps.push(missing);
    return Object.assign(new Path(steps, missing ? undefined : value), position);
  }

  #slotsOf(container: Value): readonly Value[] {
    let slots = this.#listed.get(container);
    if (slots === undefined) this.#listed.set(container, (slots = slotsOf(container as object)));
    return slots;
  }
}

/** The core counts the entries of a map, and entry `n` has its value in slot `2n + 1`. */
export function slotOfStep(kind: StepKind, position: number): number {
  return kind === 'mapItem' ? 2 * position + 1 : position;
}

/** `absentKey` gives the key of a missing entry when that key is nowhere under `root`. */
export function pathFromCore(root: Value, path: CorePath, absentKey?: () => Value): Path {
  const slots: number[] = [];
  let missing: Step | undefined;
  for (let i = 0; i < path.steps.length; i += 2) {
    const [kind, position] = [CORE_STEP_KINDS[path.steps[i]], path.steps[i + 1]];
    if (kind === 'mapItemMissing') {
      const key = path.keyRoute?.reduce((at, slot) => slotOf(at as object, slot), root);
      missing = { kind, key: path.keyRoute ? key : absentKey?.() };
    } else if (kind === 'arrayItemMissing') missing = { kind, key: position };
    else slots.push(slotOfStep(kind, position));
  }
  return new SlotFollower().path(root, slots, missing);
}
