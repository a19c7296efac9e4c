import type { TensorFacts } from '../../worker/inspector/describe.js';

const MOST_COLUMNS = 8;

function indexOf(position: number, shape: readonly number[]): string {
  let rest = position;
  const index = shape.toReversed().map((size) => {
    const at = rest % size;
    rest = Math.floor(rest / size);
    return at;
  });
  return `[${index.reverse().join(', ')}]`;
}

/** Rows follow the last axis, and each starts with the index of its first element. */
export function TensorValues({ tensor }: { tensor: TensorFacts }) {
  const { shape, dtype, count, values } = tensor;
  const rowLength = shape.at(-1) ?? 1;
  const starts = [...values.keys()].filter((i) => (i % rowLength) % MOST_COLUMNS === 0);
  return (
    <table class="tensor-values">
      <caption>
        {dtype}, shape [{shape.join(', ')}]
        {values.length < count &&
          `: the first ${values.length} of ${count.toLocaleString('en')} values`}
      </caption>
      <tbody>
        {starts.map((start, row) => (
          <tr key={start}>
            <th scope="row">{indexOf(start, shape)}</th>
            {values.slice(start, starts.at(row + 1)).map((value, i) => (
              <td key={i}>{value}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
