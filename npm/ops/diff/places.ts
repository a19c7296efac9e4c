import { abridgedJson, jsonBudget, Path, type Step, type TextPosition } from '../../base/path.js';
import type { Value } from '../../base/value.js';
import { CORE_STEP_KINDS, positionOf, SlotFollower, slotOfStep } from '../../model/paths.js';

const LAST_STEPS_KEPT = 4;

const SOURCE = Symbol('irlens.source');

interface Source {
  readonly places: Places;
  readonly number: number;
  readonly lastStep: Step | undefined;
  steps: Step[] | undefined;
}

type PlacedPath = Path & { readonly [SOURCE]: Source };

// Every path shares these, so that a million of them stay small.
const LAZY_STEPS = {
  enumerable: true,
  get(this: PlacedPath): readonly Step[] {
    const source = this[SOURCE];
    return (source.steps ??= source.places.lastSteps(source, Infinity));
  },
};

const ABRIDGED_JSON = {
  value(this: PlacedPath) {
    const source = this[SOURCE];
    const steps = source.places.lastSteps(source, LAST_STEPS_KEPT);
    const omittedSteps = source.places.depthOf(source.number) - steps.length;
    return { ...abridgedJson(omittedSteps, steps), line: this.line, column: this.column };
  },
};

/** The places of one side of a diff. They share their ways from the root, so each costs O(1). */
export class Places {
  /** The parent, step kind and position of each place after the root. */
  readonly #table: readonly number[];
  readonly #values: Value[];
  readonly #depths: Uint32Array;
  /** In text: the nearest place at or around each that has a position. */
  readonly #positioned: Uint32Array;
  readonly #follower = new SlotFollower();
  readonly #staysWhole: (depth: number) => boolean;

  constructor(root: Value, table: readonly number[]) {
    const count = table.length / 3 + 1;
    this.#table = table;
    this.#values = [root];
    this.#depths = new Uint32Array(count);
    this.#positioned = new Uint32Array(count);
    let longest = 0;
    for (let number = 1; number < count; number++) {
      const parent = this.#parentOf(number);
      const value = this.#valueAt(number);
      this.#values.push(value);
      this.#depths[number] = this.#depths[parent] + 1;
      this.#positioned[number] = positionOf(value) ? number : this.#positioned[parent];
      longest = Math.max(longest, this.#depths[number]);
    }
    this.#staysWhole = jsonBudget(longest);
  }

  depthOf(number: number): number {
    return this.#depths[number];
  }

  lastKey(number: number | undefined): Value {
    return number === undefined || number === 0 ? undefined : this.#stepTo(number).key;
  }

  lastSteps({ number, lastStep }: Source, most: number): Step[] {
    const steps: Step[] = [];
    for (let at = number; at !== 0 && steps.length < most; at = this.#parentOf(at)) {
      steps.push((at === number ? lastStep : undefined) ?? this.#stepTo(at));
    }
    return steps.reverse();
  }

  /**
   * Its steps are listed when first read. `otherKey` names a map entry that this side lacks. The
   * paths that are asked for first are those that stay whole in JSON.
   */
  path(number: number | undefined, otherKey: Value): Path | null {
    if (number === undefined) return null;
    const kind = number === 0 ? undefined : this.#kindOf(number);
    const lastStep = kind === 'mapItemMissing' ? { kind, key: otherKey } : undefined;
    const source: Source = { places: this, number, lastStep, steps: undefined };
    const path = Object.create(Path.prototype) as Path;
    Object.defineProperty(path, 'steps', LAZY_STEPS);
    Object.defineProperty(path, SOURCE, { value: source });
    if (!this.#staysWhole(this.#depths[number])) {
      Object.defineProperty(path, 'toJSON', ABRIDGED_JSON);
    }
    return Object.assign(path, { value: this.#values[number] }, this.#positionAt(number));
  }

  #parentOf(number: number): number {
    return this.#table[3 * number - 3];
  }

  #kindOf(number: number): Step['kind'] {
    return CORE_STEP_KINDS[this.#table[3 * number - 2]];
  }

  #slotOf(number: number): number {
    return slotOfStep(this.#kindOf(number), this.#table[3 * number - 1]);
  }

  #positionAt(number: number): TextPosition | undefined {
    return positionOf(this.#values[this.#positioned[number]]);
  }

  #valueAt(number: number): Value {
    if (this.#kindOf(number).endsWith('Missing')) return undefined;
    return this.#follower.value(this.#values[this.#parentOf(number)], this.#slotOf(number));
  }

  #stepTo(number: number): Step {
    const [kind, slot] = [this.#kindOf(number), this.#slotOf(number)];
    if (kind.endsWith('Missing')) return { kind, key: slot };
    return this.#follower.step(this.#values[this.#parentOf(number)], slot);
  }
}
