export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** `x` and `y` are its centre. */
export interface Box extends Point, Size {}

export interface Ends {
  readonly from: number;
  readonly to: number;
}

export interface LayoutRequest {
  readonly nodes: readonly Size[];
  readonly edges: readonly Ends[];
  readonly groups: readonly (readonly number[])[];
}

/** Where the nodes lie, and the points that each edge passes; undefined for a straight one. */
export interface Placement {
  nodes: Box[];
  bends: (Point[] | undefined)[];
}

export interface Route {
  /** SVG path data. */
  readonly path: string;
  readonly label: Point;
}

/** In the order of the request. */
export interface Layout extends Size {
  readonly nodes: readonly Box[];
  readonly edges: readonly Route[];
  readonly groups: readonly Box[];
}

export function boxAround(boxes: readonly Box[], padding: number): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x - width / 2);
    right = Math.max(right, x + width / 2);
    top = Math.min(top, y - height / 2);
    bottom = Math.max(bottom, y + height / 2);
  }
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left + 2 * padding,
    height: bottom - top + 2 * padding,
  };
}
