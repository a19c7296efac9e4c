import { quote } from './terminal.js';
import { type Value, wording } from './value.js';

/** What a step enters. A `Missing` kind names something that only the other side has. */
export type StepKind =
  'attr' | 'arrayItem' | 'mapItem' | 'attrMissing' | 'arrayItemMissing' | 'mapItemMissing';

/** One step of a `Path`: into a field, an array item or a map entry. */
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

const STEPS_AT_EACH_END = 12;

function formatStep({ kind, key }: Step): string {
  if (kind === 'attr') {
    return /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(key as string)
      ? `.${key as string}`
      : `.${quote(key as string)}`;
  }
  const name = typeof key === 'string' ? key : wording.nameOf(key);
  const text = name === undefined ? wording.summarize(key, 0) : quote(name);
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
    key:
      key === null || key === undefined ? null : (wording.nameOf(key) ?? wording.summarize(key, 0)),
  };
}

/** A path this short is always whole in JSON. */
const LONGEST_SHORT_PATH = 256;
/** Longer ones are whole until they add up to this many steps, plus a multiple of the longest. */
const SPARE_STEPS = 2 ** 17;
const LONGEST_PATHS_KEPT = 4;

/** Says in turn which paths of one result stay whole in its JSON, which must not be quadratic. */
export function jsonBudget(longest: number): (depth: number) => boolean {
  let stepsLeft = SPARE_STEPS + LONGEST_PATHS_KEPT * longest;
  return (depth) => depth <= LONGEST_SHORT_PATH || (stepsLeft -= depth) >= 0;
}

/** The JSON of a path that ends with `steps`, after `omittedSteps` others. */
export function abridgedJson(omittedSteps: number, steps: readonly Step[]): object {
  const text = `<root> … ${omittedSteps} steps … ${formatSteps(steps)}`.trimEnd();
  return { steps: steps.map(portableStep), omittedSteps, text };
}

/** A place in a file. Lines and columns count from 1. */
export interface TextPosition {
  readonly line: number;
  readonly column: number;
}

/** The way from a root to one of the values in it. */
export class Path {
  /** If read from text: the line, from 1, where the value or the nearest node around it starts. */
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
}
