import { type Band, lengthsOf, rangeOf, type Scale, scaleOf } from './scale.js';
import type { Tiling } from './worker.js';

const ROOM = [540, 420] as const;
const LANE = 6;
const HUES = 7;
const STRIP = { intervals: [{ index: 0, start: 0, end: 1 }], total: 1 };

const lanesOf = ({ bands }: Scale) => Math.max(0, ...bands.map(({ lane }) => lane)) + 1;
const sizeOf = ({ start, end }: Band) => end - start;

/** The class for each size of stripe on the drawn axes, shared by the picture and the counts. */
export function huesOf({ counts }: Tiling, drawn: readonly number[]) {
  const sizes = new Map<string, number>();
  const rows = typeof counts === 'string' ? [] : [...counts.rows].reverse();
  for (const { shape } of rows) {
    const size = drawn.map((axis) => shape[axis]).join('×');
    if (!sizes.has(size)) sizes.set(size, sizes.size);
  }
  return (size: readonly number[]) => `st-hue-${(sizes.get(size.join('×')) ?? 0) % HUES}`;
}

/** `drawn` is the axis that runs down, if there is one, then the one that runs across. */
export function Picture({ tiling, drawn }: { tiling: Tiling; drawn: readonly number[] }) {
  const { axes, config } = tiling;
  const flat = drawn.length === 1;
  const [downAxis, acrossAxis] = [drawn[0], drawn[drawn.length - 1]];
  const acrossRange = rangeOf(axes[acrossAxis], config.extent[acrossAxis]);
  const downRange = flat ? ([0, 1] as const) : rangeOf(axes[downAxis], config.extent[downAxis]);
  const spans = [acrossRange[1] - acrossRange[0], downRange[1] - downRange[0]] as const;
  const [width, height] = flat ? [ROOM[0], 72] : lengthsOf(spans, ROOM);
  const across = scaleOf(axes[acrossAxis], acrossRange, width, true);
  const down = scaleOf(flat ? STRIP : axes[downAxis], downRange, height, false);
  const [above, beside] = [lanesOf(across) * LANE + 8, lanesOf(down) * LANE + 8];
  const [top, left] = [above + 38, flat ? 24 : beside + 30 + 7 * String(downRange[1]).length];
  const hueOf = huesOf(tiling, drawn);
  const lines = (span: number, length: number, line: (at: number) => string) =>
    length / span < 7
      ? ''
      : Array.from({ length: span }, (_, i) => line((i * length) / span)).join('');
  const elements =
    lines(spans[0], width, (x) => `M${x} 0V${height}`) +
    lines(spans[1], height, (y) => `M0 ${y}H${width}`);

  return (
    <svg
      class="st-picture"
      role="img"
      aria-label={`The tiling on ${drawn.map((axis) => `axis ${axis}`).join(' and ')}; the table has its counts`}
      viewBox={`${-left} ${-top} ${width + left + 40} ${height + top + 12}`}
    >
      <rect class="st-extent" width={width} height={height} />
      <path class="st-elements" d={elements} />
      {down.bands.flatMap((row) =>
        across.bands.map((column) => {
          const bands = flat ? [column] : [row, column];
          const size = bands.map(sizeOf);
          const label = size.join('×');
          const inset = Math.min(1.5, column.length / 8, row.length / 8);
          const fits = column.length > 6.5 * label.length + 6 && row.length > 15;
          return (
            <g key={`${row.index} ${column.index}`} class={`st-tile ${hueOf(size)}`}>
              <title>
                {`Stripe ${bands.map(({ index }) => index).join(', ')}: [${bands.map(({ start, end }) => `${start}:${end}`).join(', ')}], ${label}`}
              </title>
              <rect
                x={column.at + inset}
                y={row.at + inset}
                width={column.length - 2 * inset}
                height={row.length - 2 * inset}
                rx={2 * inset}
              />
              {fits && (
                <text x={column.at + column.length / 2} y={row.at + row.length / 2 + 4}>
                  {label}
                </text>
              )}
            </g>
          );
        }),
      )}
      <g class="st-ruler" text-anchor="middle">
        <text x={width / 2} y={-above - 22}>
          axis {acrossAxis}
        </text>
        {across.bands.map(({ index, at, length, lane }) => (
          <rect
            key={index}
            x={at + length / 50}
            y={-8 - lane * LANE}
            width={length * 0.96}
            height={3}
          />
        ))}
        {across.ticks.map(({ value, at }) => (
          <text key={`tick ${value}`} x={at} y={-above - 2}>
            {value}
          </text>
        ))}
      </g>
      {!flat && (
        <g class="st-ruler" text-anchor="end">
          <text
            text-anchor="middle"
            transform={`translate(${14 - left} ${height / 2}) rotate(-90)`}
          >
            axis {downAxis}
          </text>
          {down.bands.map(({ index, at, length, lane }) => (
            <rect
              key={index}
              x={-8 - lane * LANE}
              y={at + length / 50}
              width={3}
              height={length * 0.96}
            />
          ))}
          {down.ticks.map(({ value, at }) => (
            <text key={`tick ${value}`} x={-beside} y={at + 4}>
              {value}
            </text>
          ))}
        </g>
      )}
    </svg>
  );
}
