import { Path, positionOf, type Step, stepInto } from '../../model/path.js';
import { isNode } from '../../model/node.js';
import { slotOf, slotsOf } from '../../model/slots.js';
import type { Value } from '../../model/value.js';

const EMPTY_ROUTE = 0;
const NO_SLOT = -1;

/** `parts` has three numbers a route; see src/analysis/routes.h. */
function* slotsAlong(parts: readonly number[], route: number): Generator<number> {
  const open: number[] = [];
  for (let next = route; ;) {
    for (; next !== EMPTY_ROUTE; next = parts[3 * next]) open.push(next);
    const current = open.pop();
    if (current === undefined) return;
    if (parts[3 * current + 1] !== NO_SLOT) yield parts[3 * current + 1];
    next = parts[3 * current + 2];
  }
}

/** Makes paths that are followed only when they are read, or a deep function would be quadratic. */
export function pathsAlong(root: Value, parts: readonly number[]): (route: number) => Path {
  // Every path crosses the module's map, whose slots take as long to list as it is large.
  const listed = new Map<object, readonly Value[]>();
  function slotsOfContainer(container: object): readonly Value[] {
    let slots = listed.get(container);
    if (slots === undefined) listed.set(container, (slots = slotsOf(container)));
    return slots;
  }

  function follow(route: number): Path {
    const steps: Step[] = [];
    let value = root;
    for (const slot of slotsAlong(parts, route)) {
      const source = value as object;
      const slots = isNode(source) ? [] : slotsOfContainer(source);
      steps.push(stepInto(source, slots, slot));
      value = isNode(source) ? slotOf(source, slot) : slots[slot];
    }
    return Object.assign(new Path(steps, value), positionOf(value));
  }

  return (route) => {
    let path: Path | undefined;
    return Object.create(Path.prototype, {
      steps: { enumerable: true, get: () => (path ??= follow(route)).steps },
      value: { enumerable: true, get: () => (path ??= follow(route)).value },
      line: { get: () => (path ??= follow(route)).line },
      column: { get: () => (path ??= follow(route)).column },
    }) as Path;
  };
}
