import type { JSX } from 'preact';

import type { Arrow, Item, Scene } from './collapse.js';
import type { Box, Layout, LayoutRequest, Route, Size } from './geometry.js';
import { KIND_NAMES, STATUS_SIGNS } from './model.js';

const LONGEST_LABEL = 40;
const GROUP_COLOURS = 5;

export type Target = { readonly type: 'item' | 'arrow' | 'group'; readonly index: number };

export const groupClass = (index: number): string => `cg-hue-${index % GROUP_COLOURS}`;

/** Kernels' names differ at their ends, so the middle is what goes. */
function shortened(label: string): string {
  const letters = [...label];
  if (letters.length <= LONGEST_LABEL) return label;
  return `${letters.slice(0, LONGEST_LABEL / 2).join('')}…${letters.slice(1 - LONGEST_LABEL / 2).join('')}`;
}

function tagOf({ members, stack }: Item): string {
  if (stack !== undefined) return `▸ ${members.length} kernels`;
  const [{ kind, oldName }] = members;
  return KIND_NAMES[kind] + (oldName === undefined ? '' : `, was ${shortened(oldName)}`);
}

function markOf({ members: [{ status }] }: Item): string {
  return status ? `${STATUS_SIGNS[status]} ${status}` : '';
}

function sizeOf(item: Item): Size {
  const label = shortened(item.label);
  const columns = label.length + (label.match(/[\u2e80-\uffff]/g)?.length ?? 0);
  const small = tagOf(item).length + markOf(item).length + 1;
  return { width: Math.ceil(Math.max(7.3 * columns, 6.1 * small, 48)) + 24, height: 38 };
}

export const requestOf = ({ items, arrows, groups }: Scene): LayoutRequest => ({
  nodes: items.map(sizeOf),
  edges: arrows.map(({ from, to }) => ({ from, to })),
  groups,
});

const corner = ({ x, y, width, height }: Box) => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

const mentionsOf = ({ links }: Arrow): number => links.reduce((sum, { count }) => sum + count, 0);

/** Its <title> is both its tooltip and its accessible name. */
const button = (target: Target, selected: boolean) => ({
  role: 'button' as const,
  tabindex: 0,
  'aria-pressed': selected,
  'data-type': target.type,
  'data-index': target.index,
});

function ItemShape({ item, box }: { item: Item; box: Box }): JSX.Element {
  const rect = corner(box);
  const rx = item.members[0].kind === 'prim' ? 2 : 9;
  return (
    <>
      {item.stack !== undefined && <rect {...rect} x={rect.x + 4} y={rect.y + 4} rx={rx} />}
      <rect {...rect} rx={rx} />
      <text class="cg-name" x={rect.x + 12} y={rect.y + 17}>
        {shortened(item.label)}
      </text>
      <text class="cg-tag" x={rect.x + 12} y={rect.y + 31}>
        {tagOf(item)}
      </text>
      <text class="cg-mark" x={rect.x + rect.width - 10} y={rect.y + 31}>
        {markOf(item)}
      </text>
    </>
  );
}

const statusOf = ({ links }: Arrow) =>
  links.every(({ status }) => status === links[0].status) ? links[0].status : undefined;

function ArrowShape({ arrow, route }: { arrow: Arrow; route: Route }): JSX.Element {
  const [count, status] = [mentionsOf(arrow), statusOf(arrow)];
  const label = `${status ? STATUS_SIGNS[status] : ''}${count > 1 ? ` ×${count}` : ''}`.trim();
  return (
    <>
      <path class="cg-reach" d={route.path} />
      <path class="cg-line" d={route.path} marker-end={`url(#cg-${arrow.links[0].kind})`} />
      {label && <text {...route.label}>{label}</text>}
    </>
  );
}

function wordsFor({ items }: Scene, arrow: Arrow): string {
  const verb = arrow.links[0].kind === 'call' ? 'calls' : 'refers to';
  const words = `${items[arrow.from].label} ${verb} ${items[arrow.to].label}`;
  return [words, statusOf(arrow)].filter(Boolean).join(', ');
}

export function Arrowheads(): JSX.Element {
  const marker = {
    markerUnits: 'userSpaceOnUse',
    markerWidth: 12,
    markerHeight: 10,
    refX: 10,
    refY: 5,
    orient: 'auto',
  };
  return (
    <defs>
      <marker id="cg-call" {...marker}>
        <path class="cg-head" d="M1 1L10 5L1 9Z" />
      </marker>
      <marker id="cg-reference" {...marker}>
        <path class="cg-head cg-hollow" d="M1 1L10 5L1 9Z" />
      </marker>
    </defs>
  );
}

interface DrawingProps {
  scene: Scene;
  layout: Layout;
  selected: Target | undefined;
}

export function Drawing({ scene, layout, selected }: DrawingProps): JSX.Element {
  const is = (type: Target['type'], index: number): boolean =>
    selected?.type === type && selected.index === index;
  return (
    <>
      {layout.groups.map((box, index) => {
        const rect = corner(box);
        return (
          <g
            key={index}
            class={`cg-group ${groupClass(index)} ${is('group', index) ? 'cg-on' : ''}`}
          >
            <rect {...rect} rx={12} />
            <text x={rect.x + 12} y={rect.y + 19}>
              ↻ Recursion group {index + 1}
            </text>
          </g>
        );
      })}
      {scene.arrows.map((arrow, index) => {
        const { kind } = arrow.links[0];
        const status = statusOf(arrow);
        const lit = is('arrow', index) || is('item', arrow.from) || is('item', arrow.to);
        return (
          <g
            key={index}
            class={`cg-edge cg-${kind} ${status ? `cg-${status}` : ''} ${lit ? 'cg-on' : ''}`}
            data-type="arrow"
            data-index={index}
            aria-hidden="true"
          >
            <title>{wordsFor(scene, arrow)}</title>
            <ArrowShape arrow={arrow} route={layout.edges[index]} />
          </g>
        );
      })}
      {scene.items.map((item, index) => {
        const [{ kind, status }] = item.members;
        const about =
          item.stack === undefined ? tagOf(item) : `expand ${item.members.length} kernels`;
        const label = [item.label, about, status].filter(Boolean).join(', ');
        return (
          <g
            key={index}
            class={`cg-node cg-${kind} ${status ? `cg-${status}` : ''} ${is('item', index) ? 'cg-on' : ''}`}
            {...button({ type: 'item', index }, is('item', index))}
          >
            <title>{label}</title>
            <ItemShape item={item} box={layout.nodes[index]} />
          </g>
        );
      })}
      {/* Arrows lie under the functions but follow them in the Tab order, so these take the focus. */}
      {scene.arrows.map((arrow, index) => (
        <path
          key={index}
          class="cg-focus"
          d={layout.edges[index].path}
          aria-label={wordsFor(scene, arrow)}
          {...button({ type: 'arrow', index }, is('arrow', index))}
        />
      ))}
    </>
  );
}
