import { useRef } from 'preact/hooks';
import { Await, useQuery } from '../../components/query.js';
import type { View } from '../../shell/views.js';
import { type Params, setParams, params } from '../../state/route.js';
import { remote } from '../../state/rpc.js';
import { CountTable } from './CountTable.js';
import { Form } from './Form.js';
import { Picture } from './Picture.js';
import { FIELD_NAMES, type FieldTexts } from './fields.js';
import type { handlers, Tiling } from './worker.js';
import './stripes.css';

const worker = remote<typeof handlers>('stripes');
const EXAMPLE: Partial<FieldTexts> = { shape: '5, 6', extent: '18, 26' };
const DIRECTIONS = ['Down', 'Across'];

function drawnAxes(extent: readonly number[], asked: Params): number[] {
  const rank = extent.length;
  // An axis of size 1, such as a batch, shows nothing.
  const usual = [...extent.keys()].sort(
    (a, b) => Number(extent[a] === 1) - Number(extent[b] === 1),
  );
  if (rank === 1) return [0];
  const valid = (text = '') =>
    /^\d+$/.test(text) && Number(text) < rank ? Number(text) : undefined;
  const down = valid(asked.down) ?? usual[0];
  const across = valid(asked.across) ?? usual[1];
  return [down, across === down ? (down + 1) % rank : across];
}

function Result({ tiling }: { tiling: Tiling }) {
  const { axes, config } = tiling;
  const drawn = drawnAxes(config.extent, params.value);
  const cut = drawn.filter((axis) => axes[axis].total > axes[axis].intervals.length);
  const bare = axes.findIndex(({ total }) => total === 0);
  function choose(direction: number, axis: number): void {
    const [down, across] = drawn.includes(axis) ? drawn.toReversed() : drawn.with(direction, axis);
    setParams({ down, across });
  }
  return (
    <>
      <section class="st-stage" aria-label="Tiling">
        <div class="toolbar">
          {drawn.length === 2 &&
            DIRECTIONS.map((name, direction) => (
              <label key={name}>
                {name}{' '}
                <select
                  value={drawn[direction]}
                  onChange={({ currentTarget }) => choose(direction, Number(currentTarget.value))}
                >
                  {config.extent.map((extent, axis) => (
                    <option key={axis} value={axis}>
                      axis {axis} ({extent})
                    </option>
                  ))}
                </select>
              </label>
            ))}
        </div>
        {bare >= 0 ? (
          <div class="empty">No stripe lies within the extent on axis {bare}.</div>
        ) : (
          <Picture tiling={tiling} drawn={drawn} />
        )}
        {cut.map((axis) => (
          <p key={axis} class="muted">
            Axis {axis}: the first {axes[axis].intervals.length} of{' '}
            {axes[axis].total.toLocaleString('en')} stripes are drawn; all are counted.
          </p>
        ))}
      </section>
      <section class="st-counts" aria-label="Counts" tabIndex={0}>
        <h2>Counts</h2>
        <CountTable tiling={tiling} drawn={drawn} />
      </section>
    </>
  );
}

function Component() {
  const asked = params.value;
  const values = FIELD_NAMES.map((field) => asked[field] ?? EXAMPLE[field] ?? '');
  const texts = Object.fromEntries(FIELD_NAMES.map((field, i) => [field, values[i]])) as FieldTexts;
  const sliding = asked.sliding === '1';
  const query = useQuery(() => worker.tile(texts, sliding), [...values, sliding]);
  // A config is often wrong half-way through typing; the picture should not flicker with it.
  const lastGood = useRef<Tiling>();
  lastGood.current = query.data?.tiling ?? lastGood.current;
  return (
    <div class="st">
      <Form texts={texts} sliding={sliding} answer={query.data} />
      <div class="st-result">
        {query.data && !query.data.tiling && (
          <p class="st-stale">
            Correct the marked field.{lastGood.current && ' This is the last config that worked.'}
          </p>
        )}
        <div class="st-panes">
          <Await query={query}>
            {() => lastGood.current && <Result tiling={lastGood.current} />}
          </Await>
        </div>
      </div>
    </div>
  );
}

export const view: View = { title: 'Stripes', order: 40, needs: 0, Component };
