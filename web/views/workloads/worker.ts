import {
  diff,
  internal,
  isDatabase,
  labelWorkloads,
  repeatedWorkloads,
  type Value,
  type WorkloadLabel,
  type WorkloadPair,
} from 'irlens';
import type { Context, Handlers } from '../../worker/context.js';

export interface Entry extends WorkloadLabel {
  readonly release?: string;
  /** The first workload of its database that it equals. */
  readonly repeats?: number;
}

export interface ListRow extends Partial<Pick<WorkloadPair, 'status' | 'changeCount'>> {
  /** By side; null where that file has no such workload. */
  readonly entries: readonly (Entry | null)[];
}

export interface WorkloadList {
  readonly rows: readonly ListRow[];
  /** For two databases. */
  readonly tally?: string;
  readonly approximate?: boolean;
}

function entriesOf(value: Value, options: Context['options']): Entry[] {
  if (!isDatabase(value)) return [];
  const originals = new Map(
    repeatedWorkloads(value, options).flatMap(([first, ...rest]) => rest.map((i) => [i, first])),
  );
  return labelWorkloads(value).map((label) => ({
    ...label,
    release: value[label.index].module.schema?.release,
    repeats: originals.get(label.index),
  }));
}

function listOf({ files, options, progress }: Context): WorkloadList {
  progress('Listing the workloads');
  const values = files.map(({ value }) => value);
  const sides = values.map((value) => entriesOf(value, options));
  if (values.filter(isDatabase).length < 2) {
    const rows = sides.flatMap((entries, own) =>
      entries.map((entry) => ({ entries: sides.map((_, side) => (side === own ? entry : null)) })),
    );
    return { rows };
  }
  progress('Comparing');
  const { workloads = [], approximate } = diff(values[0], values[1], options);
  const rows = workloads.map(({ status, changeCount, lhs, rhs }) => ({
    status,
    changeCount,
    entries: [lhs, rhs].map((label, side) => label && sides[side][label.index]),
  }));
  return { rows, approximate, tally: internal.workloadTally(workloads) };
}

export const handlers = { list: listOf } satisfies Handlers;
