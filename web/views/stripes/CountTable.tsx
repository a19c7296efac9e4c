import { huesOf } from './Picture.js';
import type { Tiling } from './worker.js';

export function CountTable({ tiling, drawn }: { tiling: Tiling; drawn: readonly number[] }) {
  const { counts } = tiling;
  if (typeof counts === 'string') return <p class="error-text">{counts}</p>;
  const hueOf = huesOf(tiling, drawn);
  return (
    <>
      <p class="muted" role="status">
        {counts.total.toLocaleString('en')} {counts.total === 1n ? 'stripe' : 'stripes'} of{' '}
        {counts.shapes.toLocaleString('en')} {counts.shapes === 1 ? 'shape' : 'shapes'}
        {counts.shapes > counts.rows.length && `; the first ${counts.rows.length} are listed`}
      </p>
      <table>
        <thead>
          <tr>
            <th>Shape</th>
            <th>Count</th>
          </tr>
        </thead>
        <tbody class="mono">
          {counts.rows.map(({ shape, count }) => (
            <tr key={shape.join()}>
              <td>
                <span class={`st-swatch ${hueOf(drawn.map((axis) => shape[axis]))}`} />
                {shape.join('×')}
              </td>
              <td>{count.toLocaleString('en')}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
