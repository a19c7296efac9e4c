import { graphlib, layout as dagreLayout } from '@dagrejs/dagre';

import {
  type Box,
  boxAround,
  type Layout,
  type LayoutRequest,
  type Placement,
  type Point,
  type Size,
} from './geometry.js';
import { LOOP_HEIGHT, routeEdges } from './routes.js';
import { wrapped } from './wrap.js';

const MARGIN = 24;
const GROUP_PADDING = 16;
const GROUP_TITLE = 18;
const GROUP_MIN_WIDTH = 150;
/** Past this, only a spanning forest is layered: crossing reduction would take minutes. */
const MOST_LAYERED_EDGES = 800;

interface Ring extends Size {
  readonly offsets: Map<number, Point>;
}

/** Layers say nothing about functions that nearly all call each other, and are slow to find. */
function ringsOf({ nodes, edges, groups }: LayoutRequest): (Ring | undefined)[] {
  const groupOf = new Map(groups.flatMap((group, g) => group.map((node) => [node, g] as const)));
  const innerEdges = groups.map(() => 0);
  for (const { from, to } of edges) {
    const group = groupOf.get(from);
    if (group !== undefined && from !== to && group === groupOf.get(to)) innerEdges[group]++;
  }
  return groups.map((group, g) => {
    if (group.length < 4 || innerEdges[g] < 3 * group.length) return undefined;
    const widest = group.reduce((most, node) => Math.max(most, nodes[node].width), 0);
    const radius = Math.max(130, (group.length * (widest + 36)) / (2 * Math.PI));
    const turn = (2 * Math.PI) / group.length;
    return {
      width: 2 * radius + widest + 2 * GROUP_PADDING,
      height: 2 * radius + 180,
      offsets: new Map(
        group.map((node, i) => [
          node,
          { x: -radius * Math.cos(i * turn), y: -radius * Math.sin(i * turn) },
        ]),
      ),
    };
  });
}

function layered(request: LayoutRequest, looped: ReadonlySet<number>): Placement {
  const { nodes, edges, groups } = request;
  const graph = new graphlib.Graph({ compound: true, multigraph: true });
  graph.setGraph({
    rankdir: 'LR',
    nodesep: groups.length ? 24 : 12,
    edgesep: 12,
    ranksep: groups.length ? 64 : 170,
  });
  const ids = nodes.map((_, node) => `n${node}`);
  const offsets = new Map<number, Point>();
  const rings = ringsOf(request);
  rings.forEach((ring, g) => {
    if (!ring) return;
    graph.setNode(`g${g}`, { width: ring.width, height: ring.height });
    for (const [node, offset] of ring.offsets) {
      ids[node] = `g${g}`;
      offsets.set(node, offset);
    }
  });
  const grouped = new Set(groups.flat());
  nodes.forEach(({ width, height }, node) => {
    if (offsets.has(node)) return;
    // Room above for a loop and for the title of a group's box.
    const above = (looped.has(node) ? LOOP_HEIGHT : 0) + (grouped.has(node) ? GROUP_TITLE : 0);
    graph.setNode(ids[node], { width, height: height + above });
    offsets.set(node, { x: 0, y: above / 2 });
  });
  groups.forEach((group, g) => {
    if (rings[g]) return;
    graph.setNode(`g${g}`, {});
    for (const node of group) graph.setParent(ids[node], `g${g}`);
  });

  const between = edges.filter(({ from, to }) => ids[from] !== ids[to]).length;
  const reached = new Set<string>();
  const names = edges.map(({ from, to }, edge) => {
    const [v, w] = [ids[from], ids[to]];
    if (v === w || (between > MOST_LAYERED_EDGES && reached.has(w))) return undefined;
    reached.add(w);
    graph.setEdge(v, w, {}, `e${edge}`);
    return { v, w, name: `e${edge}` };
  });
  dagreLayout(graph);

  // The nodes of a layer share a width, so that no edge to a narrow one runs behind a wide one.
  const layerWidths = new Map<number, number>();
  nodes.forEach(({ width }, node) => {
    if (ids[node] !== `n${node}`) return;
    const { x } = graph.node(ids[node]) as Point;
    layerWidths.set(x, Math.max(width, layerWidths.get(x) ?? 0));
  });

  return {
    nodes: nodes.map(({ width, height }, node) => {
      const { x, y } = graph.node(ids[node]) as Point;
      const offset = offsets.get(node) ?? { x: 0, y: 0 };
      const shared = ids[node] === `n${node}` ? layerWidths.get(x) : undefined;
      return { width: shared ?? width, height, x: x + offset.x, y: y + offset.y };
    }),
    bends: names.map((name) => {
      if (!name) return undefined;
      const { points } = graph.edge(name) as { points: Point[] };
      const direction = Math.sign(points[points.length - 1].x - points[0].x);
      // Only the points beside other nodes matter; those in the gaps between layers add wiggles.
      return points.slice(2, -2).flatMap(({ x, y }) => {
        const half = (direction * (layerWidths.get(x) ?? 0)) / 2;
        return half === 0
          ? []
          : [
              { x: x - half, y },
              { x: x + half, y },
            ];
      });
    }),
  };
}

/** Each group gets rows of its own, so that its box holds nothing else. */
function grid({ nodes, edges, groups }: LayoutRequest): Placement {
  const pitch = nodes.reduce((most, { width }) => Math.max(most, width), 0) + 60;
  const columns = Math.ceil(Math.sqrt((nodes.length * 90) / pitch));
  const grouped = new Set(groups.flat());
  const placed: Box[] = [];
  let top = 0;
  for (const band of [...groups, [...nodes.keys()].filter((node) => !grouped.has(node))]) {
    band.forEach((node, i) => {
      const y = top + Math.floor(i / columns) * 90;
      placed[node] = { ...nodes[node], x: (i % columns) * pitch, y };
    });
    top += Math.ceil(band.length / columns) * 90 + 50;
  }
  return { nodes: placed, bends: edges.map(() => undefined) };
}

const raised = (box: Box, by: number): Box => ({
  ...box,
  y: box.y - by / 2,
  height: box.height + by,
});

export function layOut(request: LayoutRequest): Layout {
  if (request.nodes.length === 0) return { width: 0, height: 0, nodes: [], edges: [], groups: [] };
  const looped = new Set(request.edges.filter(({ from, to }) => from === to).map(({ to }) => to));
  let placement: Placement;
  try {
    placement = layered(request, looped);
    placement = wrapped(request, placement.nodes) ?? placement;
  } catch {
    // dagre recurses along call chains, so one that is thousands long overflows the stack.
    placement = grid(request);
  }
  const { nodes, bends } = placement;
  const outlines = nodes.map((box, node) => raised(box, looped.has(node) ? LOOP_HEIGHT : 0));
  const groups = request.groups.map((group) => {
    const members = group.map((node) => outlines[node]);
    const box = raised(boxAround(members, GROUP_PADDING), GROUP_TITLE);
    return { ...box, width: Math.max(box.width, GROUP_MIN_WIDTH) };
  });
  const points = bends.flatMap((inner) => inner ?? []);
  const whole = boxAround(
    [...outlines, ...groups, ...points.map((point) => ({ ...point, width: 0, height: 0 }))],
    MARGIN,
  );
  for (const point of [...nodes, ...groups, ...points]) {
    point.x -= whole.x - whole.width / 2;
    point.y -= whole.y - whole.height / 2;
  }
  const edges = routeEdges(nodes, request.edges, bends);
  return { width: whole.width, height: whole.height, nodes, edges, groups };
}
