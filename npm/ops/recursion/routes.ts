import { abridgedJson, jsonBudget, Path } from '../../base/path.js';
import type { Value } from '../../base/value.js';
import { SlotFollower } from '../../model/paths.js';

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

/** The parts of a route come before it. */
function lengthsOf(parts: readonly number[]): Float64Array {
  const lengths = new Float64Array(parts.length / 3);
  for (let route = 1; route < lengths.length; route++) {
    const ownSteps = parts[3 * route + 1] === NO_SLOT ? 0 : 1;
    lengths[route] = lengths[parts[3 * route]] + ownSteps + lengths[parts[3 * route + 2]];
  }
  return lengths;
}

/** Makes paths that are followed only when they are read, or a deep function would be quadratic. */
export function pathsAlong(root: Value, parts: readonly number[]): (route: number) => Path {
  const follower = new SlotFollower();
  const follow = (route: number) => follower.path(root, slotsAlong(parts, route));
  const lengths = lengthsOf(parts);
  const staysWhole = jsonBudget(lengths.reduce((a, b) => Math.max(a, b), 0));
  return (route) => {
    const length = lengths[route];
    let path: Path | undefined;
    return Object.create(Path.prototype, {
      steps: { enumerable: true, get: () => (path ??= follow(route)).steps },
      value: { enumerable: true, get: () => (path ??= follow(route)).value },
      line: { get: () => (path ??= follow(route)).line },
      column: { get: () => (path ??= follow(route)).column },
      ...(!staysWhole(length) && { toJSON: { value: () => abridgedJson(length, []) } }),
    }) as Path;
  };
}
