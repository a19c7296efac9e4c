import type { CallEdge, FunctionKind } from 'irlens';

export type Status = 'changed' | 'added' | 'removed' | 'renamed';

export interface GraphFunction {
  readonly name: string;
  /** `undefined` is a name that is called, and that the module does not define. */
  readonly kind: FunctionKind | 'undefined';
  /** The module function whose text holds it: itself, unless it is local. */
  readonly host: string;
  /** What the left file calls its host, if there are two and that has it. */
  readonly leftHost?: string;
  /** The name that it had, if it was renamed. */
  readonly oldName?: string;
  readonly status?: Status;
}

/** Every mention of one kind that one function makes of another. */
export interface Link {
  readonly from: string;
  readonly to: string;
  readonly kind: CallEdge['kind'];
  readonly count: number;
  /** Only one of two files has it. */
  readonly status?: 'added' | 'removed';
}

export interface GraphModel {
  readonly functions: readonly GraphFunction[];
  readonly links: readonly Link[];
  readonly groups: readonly (readonly string[])[];
}

/** The lines around one mention, cut where the mention starts and ends. */
export interface CallSite {
  readonly line: number;
  readonly before: string;
  readonly mention: string;
  readonly after: string;
  readonly path: string;
  /** The parameters with which the Functions view shows it. */
  readonly inText: Readonly<Record<string, string | undefined>>;
}

export const linkKey = ({ from, to, kind }: Pick<Link, 'from' | 'to' | 'kind'>): string =>
  JSON.stringify([from, to, kind]);

export const STATUS_SIGNS: Record<Status, string> = {
  changed: '~',
  added: '+',
  removed: '−',
  renamed: '→',
};

export const KIND_NAMES: Record<GraphFunction['kind'], string> = {
  relax: 'Relax',
  relay: 'Relay',
  prim: 'kernel',
  extern: 'extern',
  local: 'local',
  mlir: 'function',
  other: 'function',
  undefined: 'not defined',
};

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
