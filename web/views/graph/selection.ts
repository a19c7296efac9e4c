// What is selected and expanded, as the URL says it.
import { type ParamChanges, type Params, setParams } from '../../state/route.js';
import type { Target } from './Drawing.js';
import type { Item, Scene, Stack } from './collapse.js';
import type { GraphFunction, GraphModel, Link } from './model.js';

export interface Selection {
  readonly member?: GraphFunction;
  readonly link?: Link;
  readonly group?: number;
}

const NOTHING = {
  function: undefined,
  from: undefined,
  to: undefined,
  kind: undefined,
  site: undefined,
  group: undefined,
};

export const select = (changes: ParamChanges = {}) => setParams({ ...NOTHING, ...changes });
export const selectLink = ({ from, to, kind }: Link) => select({ from, to, kind });

export function selectionOf({ functions, links, groups }: GraphModel, params: Params): Selection {
  const group = Number(params.group) - 1;
  return {
    member: functions.find(({ name }) => name === params.function),
    link: links.find(
      ({ from, to, kind }) => from === params.from && to === params.to && kind === params.kind,
    ),
    group: group in groups ? group : undefined,
  };
}

/** A function in a collapsed stack is shown by that stack. */
export function targetIn(scene: Scene, { member, link, group }: Selection): Target | undefined {
  let target: Target | undefined;
  if (member) {
    const index = scene.items.findIndex(({ members }) => members.includes(member));
    target = { type: 'item', index };
  } else if (link) {
    target = { type: 'arrow', index: scene.arrows.findIndex(({ links }) => links.includes(link)) };
  } else if (group !== undefined && group in scene.groups) {
    target = { type: 'group', index: group };
  }
  return target && target.index >= 0 ? target : undefined;
}

/** `open` lists the expanded stacks, each by its first name. */
export function closedStacks(stacks: readonly Stack[], open: string | undefined): Stack[] {
  const opened = new Set(open?.split(' '));
  return stacks.filter(({ stack }) => !opened.has(encodeURIComponent(stack)));
}

/** A kernel that was chosen while it lay in the stack stays chosen. */
export function expand({ members }: Item, { function: chosen, open }: Params): void {
  const [first] = members;
  select({
    function: (members.find(({ name }) => name === chosen) ?? first).name,
    open: [open, encodeURIComponent(first.name)].filter(Boolean).join(' '),
  });
}
