import { CORE_STEP_KINDS, Path, positionOf, type Step, type TextPosition } from '../path.js';
import { fieldValue, isNode, stateOf } from '../values/node.js';
import { slotsOf } from '../values/slots.js';
import type { Value } from '../values/value.js';

interface Place {
  readonly parent?: Place;
  readonly step?: Step;
  readonly value: Value;
  slots?: readonly Value[];
  position?: TextPosition;
}

function childOf(parent: Place, kind: Step['kind'], position: number): Place {
  const source = parent.value;
  if (kind.endsWith('Missing')) return { parent, step: { kind, key: position }, value: undefined };
  if (isNode(source)) {
    const state = stateOf(source);
    const key = state.type.fields[position].name;
    return { parent, step: { kind, key }, value: fieldValue(state, position) };
  }
  const slots = (parent.slots ??= slotsOf(source as object));
  return kind === 'mapItem'
    ? { parent, step: { kind, key: slots[2 * position] }, value: slots[2 * position + 1] }
    : { parent, step: { kind, key: position }, value: slots[position] };
}

function stepsTo(place: Place): Step[] {
  const steps: Step[] = [];
  for (let at: Place | undefined = place; at?.step; at = at.parent) steps.push(at.step);
  return steps.reverse();
}

/** The places of one side of a diff. They share their ways from the root, so each costs O(1). */
export class Places {
  readonly #places: Place[];

  constructor(root: Value, table: readonly number[]) {
    const places: Place[] = (this.#places = [{ value: root, position: positionOf(root) }]);
    for (let i = 0; i < table.length; i += 3) {
      const place = childOf(places[table[i]], CORE_STEP_KINDS[table[i + 1]], table[i + 2]);
      place.position = positionOf(place.value) ?? place.parent?.position;
      places.push(place);
    }
  }

  lastKey(number: number | undefined): Value {
    return number === undefined ? undefined : this.#places[number].step?.key;
  }

  /** Its steps are listed when first read. `otherKey` names a map entry that this side lacks. */
  path(number: number | undefined, otherKey: Value): Path | null {
    if (number === undefined) return null;
    let place = this.#places[number];
    if (place.step?.kind === 'mapItemMissing') {
      place = { ...place, step: { kind: 'mapItemMissing', key: otherKey } };
    }
    let steps: Step[] | undefined;
    return Object.defineProperty(
      Object.assign(new Path([], place.value), place.position),
      'steps',
      {
        enumerable: true,
        get: () => (steps ??= stepsTo(place)),
      },
    );
  }
}
