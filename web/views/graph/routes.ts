import type { Box, Ends, Point, Route } from './geometry.js';

export const LOOP_HEIGHT = 26;
const LABEL_DISTANCE = 26;

const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** `nth` keeps a call and a reference apart. */
function loop({ x, y, width, height }: Box, nth: number): Route {
  const middle = x + width / 2 - 26 - 40 * nth;
  const top = y - height / 2;
  const [start, end] = [middle + 11, middle - 11];
  const peak = top - LOOP_HEIGHT - 4;
  return {
    path: `M${start} ${top}C${start + 9} ${peak} ${end - 9} ${peak} ${end} ${top}`,
    label: { x: middle + 26, y: top - 14 },
  };
}

function borderTowards(box: Box, { x, y }: Point): Point {
  const [dx, dy] = [x - box.x, y - box.y];
  const reach = Math.min(box.width / 2 / Math.abs(dx), box.height / 2 / Math.abs(dy));
  return { x: box.x + dx * reach, y: box.y + dy * reach };
}

/** Bowed to one side, so that the edge back does not lie on it. */
function chord(from: Box, to: Box, nth: number): Route {
  const bow = 0.05 * (nth + 1);
  const control = {
    x: (from.x + to.x) / 2 + (to.y - from.y) * bow,
    y: (from.y + to.y) / 2 - (to.x - from.x) * bow,
  };
  return {
    path: `M${at(borderTowards(from, control))}Q${at(control)} ${at(borderTowards(to, control))}`,
    label: control,
  };
}

function curve(points: readonly Point[]): Route {
  let path = `M${at(points[0])}`;
  for (let i = 1; i < points.length; i++) {
    const [a, b] = [points[i - 1], points[i]];
    const x = (a.x + b.x) / 2;
    path += `C${at({ x, y: a.y })} ${at({ x, y: b.y })} ${at(b)}`;
  }
  const [last, end] = points.slice(-2);
  return { path, label: { x: end.x - Math.sign(end.x - last.x) * LABEL_DISTANCE, y: end.y - 6 } };
}

/** `bends` has the points that each edge passes, or undefined for one that goes straight across. */
export function routeEdges(
  nodes: readonly Box[],
  edges: readonly Ends[],
  bends: readonly (readonly Point[] | undefined)[],
): Route[] {
  // The edges on one side of a node are spread along it, in the order that avoids crossings.
  const sides = new Map<number, { port: Point; towards: number }[]>();
  function portOf(node: number, towards: Point): Point {
    const { x, y, width } = nodes[node];
    const onRight = towards.x > x;
    const port = { x: x + (onRight ? width : -width) / 2, y };
    const key = 2 * node + Number(onRight);
    const side = sides.get(key) ?? [];
    sides.set(key, side);
    side.push({ port, towards: towards.y });
    return port;
  }
  const courses = edges.map(({ from, to }, edge) => {
    const inner = bends[edge];
    if (inner === undefined) return undefined;
    return [portOf(from, inner[0] ?? nodes[to]), ...inner, portOf(to, inner.at(-1) ?? nodes[from])];
  });
  for (const [key, side] of sides) {
    const step = Math.min(14, (nodes[key >> 1].height - 10) / side.length);
    side.sort((a, b) => a.towards - b.towards);
    side.forEach(({ port }, i) => (port.y += (i - (side.length - 1) / 2) * step));
  }

  const seen = new Set<string>();
  return edges.map(({ from, to }, edge) => {
    const course = courses[edge];
    if (course) return curve(course);
    const nth = Number(seen.has(`${from} ${to}`));
    seen.add(`${from} ${to}`);
    return from === to ? loop(nodes[from], nth) : chord(nodes[from], nodes[to], nth);
  });
}
