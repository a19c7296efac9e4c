// In the worker: finds nodes by name or type.
import { nameOf, Node, Path, structuralWalk, Tensor, type Value, VisitInterrupt } from 'irlens';
import type { Route } from '../../protocol/address.js';
import { type Entry, entryOf } from './describe.js';
import { childrenOf, routeOf, typeOf } from './values.js';

interface Match extends Entry {
  readonly route: Route;
}

interface Matches {
  readonly matches: readonly Match[];
  readonly hasMore: boolean;
}

const MOST_MATCHES = 200;

/** Each node or tensor once, exact names first. Its label is its path. */
export function search(root: Value, query: string): Matches {
  const wanted = query.trim().toLowerCase();
  const [exact, partial]: Path[][] = [[], []];
  structuralWalk(
    root,
    [
      [
        ['object', 'tensor'],
        (value, visit) => {
          if (!(value instanceof Node || value instanceof Tensor)) return;
          const words = [nameOf(value) ?? '', typeOf(value)].map((word) => word.toLowerCase());
          if (words.includes(wanted)) exact.push(visit.path);
          else if (partial.length <= MOST_MATCHES && words.some((word) => word.includes(wanted))) {
            partial.push(visit.path);
          }
          return exact.length > MOST_MATCHES ? new VisitInterrupt() : undefined;
        },
      ],
    ],
    { order: 'pre', once: true },
  );
  const paths = [...membersNamed(root, wanted), ...exact, ...partial];
  const matches = paths.slice(0, MOST_MATCHES).map((path) => ({
    ...entryOf({ label: path.toShortString(), role: 'use', value: path.value }),
    route: routeOf(root, path.steps),
  }));
  return { matches, hasMore: paths.length > MOST_MATCHES };
}

/** A walk skips the keys of maps, and that is where a module keeps its functions' names. */
function membersNamed(root: Value, wanted: string): Path[] {
  return childrenOf(root).flatMap(({ step, value }) =>
    (value instanceof Map ? childrenOf(value) : [])
      .filter(({ label }) => label.toLowerCase().includes(wanted))
      .map((member) => new Path([step, member.step], member.value)),
  );
}
