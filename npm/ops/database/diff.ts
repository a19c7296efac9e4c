// `diff` and `diffView` as users get them: on two databases they pair the workloads first.
import { Path, type Step } from '../../base/path.js';
import type { Value } from '../../base/value.js';
import type { CompareOptions } from '../../codec/options.js';
import { type Change, type Diff, diff as diffValues } from '../diff/diff.js';
import { type Explanation, placeOf, type Rewrite } from '../diff/rewrites.js';
import { type DiffView, diffView as viewValues } from '../diff/view.js';
import {
  isDatabase,
  isDatabaseOrEmpty,
  labelWorkloads,
  matchWorkloads,
  type Workload,
  type WorkloadLabel,
} from './workloads.js';

/** Two workloads that stand for each other, or one that has no partner. */
export interface WorkloadPair {
  readonly status: 'same' | 'changed' | 'added' | 'removed';
  readonly lhs: WorkloadLabel | null;
  readonly rhs: WorkloadLabel | null;
  /** They are of two releases, and were compared as TVMScript. */
  readonly approximate: boolean;
  /** How many of the diff's `changes` are its own; they come in the order of the pairs. */
  readonly changeCount: number;
}

/** What `diff` returns: a `Diff` that, for two databases, also pairs their workloads. */
export interface DatabaseDiff extends Diff {
  /** For two databases: each left workload in order, and then the added ones. */
  readonly workloads?: readonly WorkloadPair[];
}

/** A `DiffView` that, for two databases, has a view of each workload. */
export interface DatabaseView extends DiffView {
  readonly diff: DatabaseDiff;
  /** For two databases: the view of each of `diff.workloads`; null for one with no partner. */
  readonly workloads?: readonly (DiffView | null)[];
}

/** What `diffView` returns. */
export interface ExplainedView extends DatabaseView {
  /** As `explain` gives them. */
  readonly rewrites: readonly Rewrite[];
}

type Database = readonly Workload[];

function asDatabases(a: Value, b: Value): [Database, Database] | undefined {
  const fits = isDatabaseOrEmpty(a) && isDatabaseOrEmpty(b);
  return fits && (isDatabase(a) || isDatabase(b)) ? [a, b] : undefined;
}

function pairUp(a: Database, b: Database, options?: CompareOptions) {
  const partners = matchWorkloads(a, b, options);
  const taken = new Set(partners.values());
  const right = labelWorkloads(b);
  const pairs = labelWorkloads(a).map((lhs): Pick<WorkloadPair, 'lhs' | 'rhs'> => {
    const partner = partners.get(lhs.index);
    return { lhs, rhs: partner === undefined ? null : right[partner] };
  });
  return pairs.concat(right.flatMap((rhs) => (taken.has(rhs.index) ? [] : { lhs: null, rhs })));
}

const stepTo = ({ index }: WorkloadLabel): Step => ({ kind: 'arrayItem', key: index });

/** The same thing, with paths that start at the databases. Its getters stay lazy. */
function rerooted<T extends Pick<Change, 'lhs' | 'rhs'>>(
  found: T,
  labels: Record<'lhs' | 'rhs', WorkloadLabel>,
  changes: object = {},
): T {
  const pathOn = (side: 'lhs' | 'rhs') => {
    const path = found[side];
    if (path === null) return null;
    const way: Step[] = [stepTo(labels[side]), { kind: 'mapItem', key: 'module' }];
    const { line, column } = path;
    const position = line === undefined ? undefined : { line, column };
    return Object.assign(new Path(way.concat(path.steps), path.value), position);
  };
  const copy = Object.defineProperties({}, Object.getOwnPropertyDescriptors(found)) as T;
  return Object.assign(copy, { lhs: pathOn('lhs'), rhs: pathOn('rhs') }, changes);
}

function loneChange(side: 'lhs' | 'rhs', label: WorkloadLabel, database: Database): Change {
  const { index, line, description } = label;
  const which = side === 'lhs' ? 'left' : 'right';
  return {
    kind: side === 'lhs' ? 'removed' : 'added',
    function: null,
    lhs: null,
    rhs: null,
    [side]: new Path([stepTo(label)], database[index]),
    reason: `only the ${which} has workload ${index} (line ${line}), ${description}`,
    hidden: false,
    consequences: [],
  };
}

function diffDatabases<T>(
  [a, b]: [Database, Database],
  options: CompareOptions | undefined,
  compare: (lhs: Value, rhs: Value, options?: CompareOptions) => T,
  diffOf: (result: T) => Diff,
): { diff: DatabaseDiff; results: (T | null)[] } {
  const parts = pairUp(a, b, options).map(({ lhs, rhs }) => {
    if (lhs === null || rhs === null) {
      const changes = [lhs ? loneChange('lhs', lhs, a) : loneChange('rhs', rhs!, b)];
      const status = lhs ? 'removed' : 'added';
      const pair: WorkloadPair = { status, lhs, rhs, approximate: false, changeCount: 1 };
      return { pair, changes, coarse: [], result: null };
    }
    const result = compare(a[lhs.index].module, b[rhs.index].module, options);
    const { equal, approximate, changes, coarse } = diffOf(result);
    const labels = { lhs, rhs };
    const status = equal ? 'same' : 'changed';
    const pair: WorkloadPair = { status, lhs, rhs, approximate, changeCount: changes.length };
    return {
      pair,
      changes: changes.map((change) =>
        rerooted(change, labels, {
          consequences: change.consequences.map((one) => rerooted(one, labels)),
        }),
      ),
      coarse: coarse.map((region) => rerooted(region, labels)),
      result,
    };
  });
  const changes = parts.flatMap((part) => part.changes);
  const workloads = parts.map(({ pair }) => pair);
  const approximate = workloads.some((pair) => pair.approximate);
  return {
    diff: {
      equal: changes.length === 0,
      approximate,
      ...(approximate && { notCompared: ['what TVMScript does not show of the workloads'] }),
      workloads,
      changes,
      coarse: parts.flatMap((part) => part.coarse),
    },
    results: parts.map(({ result }) => result),
  };
}

/**
 * Every difference, one change an edit. `mapFreeVars` and `mapKeyVars` are on by default.
 * In two databases, the order of the workloads and their stored hashes do not count.
 */
export function diff(left: Value, right: Value, options?: CompareOptions): DatabaseDiff {
  const databases = asDatabases(left, right);
  if (!databases) return diffValues(left, right, options);
  return diffDatabases(databases, options, diffValues, (result) => result).diff;
}

/** The rewrites of each workload in turn, as indices into the changes of the whole. */
function rewritesOfWorkloads(
  { workloads = [], changes }: DatabaseDiff,
  views: readonly ({ rewrites: readonly Rewrite[]; diff: Diff } | null)[],
): Rewrite[] {
  let end = 0;
  return workloads.flatMap(({ changeCount, status }, i): Rewrite[] => {
    const first = (end += changeCount) - changeCount;
    const view = views[i];
    if (view === null) {
      const kind = status === 'added' ? 'add' : 'remove';
      const places = [placeOf(changes[first])];
      return [{ kind, summary: changes[first].reason, places, changes: [first] }];
    }
    const indices = new Map(view.diff.changes.map(({ lhs, rhs }, index) => [lhs ?? rhs, index]));
    return view.rewrites.map((rewrite) => ({
      ...rewrite,
      places: rewrite.places.map(({ lhs, rhs }) =>
        placeOf(changes[first + indices.get(lhs ?? rhs)!]),
      ),
      changes: rewrite.changes.map((index) => first + index),
    }));
  });
}

/** `diff`, with its rewrites, and with each change located in the text of its function. */
export function diffView(left: Value, right: Value, options?: CompareOptions): ExplainedView {
  const databases = asDatabases(left, right);
  if (!databases) return viewValues(left, right, options);
  const { diff, results } = diffDatabases(databases, options, viewValues, (view) => view.diff);
  return {
    diff,
    functions: results.flatMap((view) => view?.functions ?? []),
    rewrites: rewritesOfWorkloads(diff, results),
    workloads: results,
  };
}

/** What happened between two values: the changes of `diff`, gathered into a few rewrites. */
export function explain(left: Value, right: Value, options?: CompareOptions): Explanation {
  const { diff, rewrites } = diffView(left, right, options);
  return { equal: diff.equal, approximate: diff.approximate, rewrites };
}
