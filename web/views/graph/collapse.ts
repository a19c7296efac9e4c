import { type GraphFunction, type GraphModel, groupBy, type Link, linkKey } from './model.js';

/** A function, or a stack of leaf kernels that have the same callers and status. */
export interface Item {
  readonly label: string;
  readonly members: readonly GraphFunction[];
  /** The first name in a stack; undefined for a single function. */
  readonly stack?: string;
}

/** The links between two items, which are given by position. */
export interface Arrow {
  readonly from: number;
  readonly to: number;
  readonly links: readonly Link[];
}

export interface Scene {
  readonly items: readonly Item[];
  readonly arrows: readonly Arrow[];
  /** The items of each recursion group. */
  readonly groups: readonly (readonly number[])[];
}

export interface Stack extends Item {
  readonly stack: string;
}

const BIG_GRAPH = 30;
const MOST_FAMILIES = 60;
const MOST_MARKED_APART = 20;

export const isBig = (model: GraphModel): boolean => model.functions.length > BIG_GRAPH;

/** TVM numbers the variants of a kernel, so names without their digits give families. */
const familyOf = (name: string): string => name.replace(/\d+(?=_|$)/g, '');

/** Stacks by family while that leaves few enough to read, and otherwise by callers alone. */
export function leafStacks(model: GraphModel): Stack[] {
  const callers = new Set(model.links.map(({ from }) => from));
  const incoming = groupBy(model.links, ({ to }) => to);
  let leaves = model.functions.filter(
    ({ name, kind }) => (kind === 'prim' || kind === 'extern') && !callers.has(name),
  );
  if (leaves.filter(({ status }) => status).length <= MOST_MARKED_APART) {
    leaves = leaves.filter(({ status }) => !status);
  }
  const placeOf = ({ name, status }: GraphFunction): string =>
    JSON.stringify([status, [...new Set(incoming.get(name)?.map(({ from }) => from))].sort()]);
  const families = groupBy(leaves, (leaf) => placeOf(leaf) + familyOf(leaf.name));
  const byFamily = families.size <= MOST_FAMILIES;
  return [...(byFamily ? families : groupBy(leaves, placeOf)).values()]
    .filter((members) => members.length > 1)
    .map((members) => ({
      label: byFamily ? `${familyOf(members[0].name)}*` : 'leaf kernels',
      members,
      stack: members[0].name,
    }));
}

/** What is drawn when `closed` are the stacks that stay collapsed. */
export function sceneOf(model: GraphModel, closed: readonly Stack[]): Scene {
  const stacked = new Set(closed.flatMap(({ members }) => members));
  const items: Item[] = [
    ...model.functions
      .filter((member) => !stacked.has(member))
      .map((member) => ({ label: member.name, members: [member] })),
    ...closed,
  ];
  const positions = new Map(
    items.flatMap(({ members }, position) => members.map(({ name }) => [name, position] as const)),
  );
  const at = (name: string): number => positions.get(name) ?? 0;
  const merged = groupBy(model.links, ({ from, to, kind }) =>
    linkKey({ from, to: String(at(to)), kind }),
  );
  return {
    items,
    arrows: [...merged.values()].map((links) => ({
      from: at(links[0].from),
      to: at(links[0].to),
      links,
    })),
    groups: model.groups.map((group) => group.map(at)),
  };
}
