// A level of hundreds of functions would fit the screen as a hairline, so it is laid out in rows.
import type { Box, LayoutRequest, Placement, Point } from './geometry.js';
import { groupBy } from './model.js';

/** About as many as can be read on a screen, one above the other. */
const MOST_IN_A_COLUMN = 24;
const [COLUMN_GAP, LEVEL_GAP, ROW_GAP, GROUP_ROW_GAP] = [48, 170, 20, 44];
/** The shape that a wrapped level aims for. */
const ASPECT = 1.3;

/** Lays out anew, each level of `layered` as a block. Undefined if no level needs it. */
export function wrapped(
  { nodes, edges, groups }: LayoutRequest,
  layered: readonly Box[],
): Placement | undefined {
  // A recursion group is a block of its own, so that its box holds nothing else.
  const groupOf = new Map(groups.flatMap((group, g) => group.map((node) => [node, g] as const)));
  const blockOf = (node: number) =>
    groupOf.has(node) ? `group ${groupOf.get(node)}` : String(layered[node].x);
  const inOrder = [...nodes.keys()].sort(
    (a, b) => layered[a].x - layered[b].x || layered[a].y - layered[b].y,
  );
  const blocks = [...groupBy(inOrder, blockOf).values()];
  const isWide = (block: number[]) => block.length > MOST_IN_A_COLUMN && !groupOf.has(block[0]);
  if (!blocks.some(isWide)) return undefined;

  const placed: Box[] = [];
  // Edges run in the gaps between rows, or they would seem to join neighbours in a row.
  const [waysIn, waysOut]: Point[][][] = [[], []];
  let left = 0;
  for (const block of blocks) {
    const width = block.reduce((most, node) => Math.max(most, nodes[node].width), 0);
    const isLooped = groupOf.has(block[0]);
    const [across, down] = [
      width + COLUMN_GAP,
      nodes[block[0]].height + (isLooped ? GROUP_ROW_GAP : ROW_GAP),
    ];
    const columns =
      block.length > MOST_IN_A_COLUMN
        ? Math.ceil(Math.sqrt((ASPECT * block.length * down) / across))
        : 1;
    const rows = Math.ceil(block.length / columns);
    block.forEach((node, i) => {
      const x = left + (i % columns) * across + width / 2;
      placed[node] = { ...nodes[node], width, x, y: (Math.floor(i / columns) - rows / 2) * down };
      const { y } = placed[node];
      const along = (ends: number[], lane: number) => ends.map((at) => ({ x: at, y: lane }));
      const [start, end] = [x - width / 2 - COLUMN_GAP, x + width / 2 + COLUMN_GAP];
      const right = left + columns * across;
      waysIn[node] = i % columns > 0 ? along([left - COLUMN_GAP, start], y - down / 2) : [];
      waysOut[node] = i % columns < columns - 1 ? along([end, right], y + down / 2) : [];
    });
    left += columns * across + LEVEL_GAP;
  }
  return {
    nodes: placed,
    bends: edges.map(({ from, to }) =>
      blockOf(from) === blockOf(to)
        ? undefined
        : structuredClone([...waysOut[from], ...waysIn[to]]),
    ),
  };
}
