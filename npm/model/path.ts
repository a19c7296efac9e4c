import { isMapping } from '../wasm/layout.js';
import { SCRIPT_RELEASE } from './schema.js';
import { fieldValue, isNode, nameOf, type Node, stateOf } from './node.js';
import { slotOf, slotsOf, tagOfObject } from './slots.js';
import { quote, summarize } from './summary.js';
import type { Value } from './value.js';

export type StepKind =
  'attr' | 'arrayItem' | 'mapItem' | 'attrMissing' | 'arrayItemMissing' | 'mapItemMissing';

export interface Step {
  readonly kind: StepKind;
  /** A field name, an index, or a map's own key. */
  readonly key: Value;
}

/** A step whose key survives JSON: a node is given by its name or its summary. */
export interface PortableStep {
  readonly kind: StepKind;
  readonly key: string | number | boolean | null;
}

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

const STEPS_AT_EACH_END = 12;

const fieldSteps = new WeakMap<object, readonly Step[]>();

/** One object serves every path through that field, since a path can have millions of steps. */
export function fieldStep(node: Node, field: number): Step {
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

function formatStep({ kind, key }: Step): string {
  if (kind === 'attr') {
    return /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(key as string)
      ? `.${key as string}`
      : `.${quote(key as string)}`;
  }
  const name = typeof key === 'string' ? key : nameOf(key);
  const text = name === undefined ? summarize(key, 0) : quote(name);
  return kind.endsWith('Missing') ? `[<missing:${text}>]` : `[${text}]`;
}

export function formatSteps(steps: readonly Step[]): string {
  return steps.map(formatStep).join('');
}

export function portableStep(step: Step): PortableStep {
  const { kind, key } = step;
  if (typeof key === 'string' || typeof key === 'number' || typeof key === 'boolean') {
    return step as PortableStep;
  }
  return {
    kind,
    key: key === null || key === undefined ? null : (nameOf(key) ?? summarize(key, 0)),
  };
}

/** A place in a file. Both count from 1. */
export interface TextPosition {
  readonly line: number;
  readonly column: number;
}

/** Where a node was, if it was read from text. */
export function positionOf(value: Value): TextPosition | undefined {
  if (!isNode(value) || value.schema?.release !== SCRIPT_RELEASE) return undefined;
  const { line, column } = value as Partial<TextPosition>;
  return line && column ? { line, column } : undefined;
}

/** The way from a root to one of the values in it. */
export class Path {
  /** In TVMScript text, where the value or the nearest thing around it starts. From 1. */
  declare readonly line?: number;
  declare readonly column?: number;

  constructor(
    readonly steps: readonly Step[],
    /** The value at the end; undefined when the last step is a missing one. */
    readonly value: Value,
  ) {}

  /** As TVM prints it: `<root>.body[1]["k"]`. */
  toString(): string {
    return `<root>${formatSteps(this.steps)}`;
  }

  /** The same, with the middle of a long path left out. */
  toShortString(): string {
    const { steps } = this;
    const hidden = steps.length - 2 * STEPS_AT_EACH_END;
    if (hidden < STEPS_AT_EACH_END) return this.toString();
    const [head, tail] = [steps.slice(0, STEPS_AT_EACH_END), steps.slice(-STEPS_AT_EACH_END)];
    return `<root>${formatSteps(head)} … ${hidden} steps … ${formatSteps(tail)}`;
  }

  toJSON(): { steps: PortableStep[]; text: string } & Partial<TextPosition> {
    const steps = this.steps.map(portableStep);
    const { line, column } = this;
    return { steps, text: this.toString(), ...(line === undefined ? {} : { line, column }) };
  }

  /** @internal */
  static throughSlots(
    root: unknown,
    way: readonly { source: object; slots: readonly Value[]; slot: number }[],
  ): Path {
    const last = way.at(-1);
    const steps = way.map(({ source, slots, slot }) => stepInto(source, slots, slot));
    return new Path(steps, last === undefined ? (root as Value) : last.slots[last.slot]);
  }

  /**
   * `absentKey` gives the key of a missing entry when that key is nowhere under `root`.
   * @internal
   */
  static fromCore(
    root: Value,
    { steps: numbers, keyRoute }: CorePath,
    absentKey?: () => Value,
  ): Path {
    const steps: Step[] = [];
    let value = root;
    let place = positionOf(root);
    for (let i = 0; i < numbers.length; i += 2) {
      const kind = CORE_STEP_KINDS[numbers[i]];
      const position = numbers[i + 1];
      let key: Value = position;
      let step: Step | undefined;
      if (kind === 'mapItemMissing') {
        key = keyRoute
          ? keyRoute.reduce((at, slot) => slotOf(at as object, slot), root)
          : absentKey?.();
        value = undefined;
      } else if (kind === 'arrayItemMissing') {
        value = undefined;
      } else if (isNode(value)) {
        step = fieldStep(value, position);
        value = fieldValue(stateOf(value), position);
      } else if (kind === 'mapItem') {
        [key, value] = slotsOf(value as object).slice(2 * position, 2 * position + 2);
      } else {
        value = slotOf(value as object, position);
      }
      steps.push(step ?? { kind, key });
      place = positionOf(value) ?? place;
    }
    return Object.assign(new Path(steps, value), place);
  }
}
