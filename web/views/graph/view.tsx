import { useEffect, useMemo } from 'preact/hooks';
import { Await, useQuery } from '../../components/query.js';
import type { View } from '../../shell/views.js';
import { setParams, params } from '../../state/route.js';
import { remote } from '../../state/rpc.js';
import { Canvas } from './Canvas.js';
import { Details } from './Details.js';
import { requestOf, type Target } from './Drawing.js';
import { Legend } from './Legend.js';
import { Sidebar } from './Sidebar.js';
import { isBig, leafStacks, type Scene, sceneOf } from './collapse.js';
import type { GraphModel } from './model.js';
import { cancelLayout, runLayout } from './run-layout.js';
import { closedStacks, expand, select, selectionOf, selectLink, targetIn } from './selection.js';
import type { handlers } from './worker.js';
import './graph.css';

const worker = remote<typeof handlers>('graph');

function Graph({ model }: { model: GraphModel }) {
  const asked = params.value;
  const stacks = useMemo(() => leafStacks(model), [model]);
  const collapsed = asked.leaves === undefined ? isBig(model) : asked.leaves === 'collapsed';
  const wanted = useMemo(
    () => sceneOf(model, collapsed ? closedStacks(stacks, asked.open) : []),
    [model, collapsed, asked.open],
  );
  const query = useQuery(
    async () => ({ scene: wanted, layout: await runLayout(requestOf(wanted)) }),
    [wanted],
  );
  useEffect(() => cancelLayout, []);
  const selection = selectionOf(model, asked);
  const arrowLinks = wanted.arrows.find(
    ({ links }) => selection.link && links.includes(selection.link),
  )?.links;

  function choose({ items, arrows }: Scene, target: Target | undefined): void {
    if (!target) return select();
    if (target.type === 'arrow') return selectLink(arrows[target.index].links[0]);
    const { stack, label } = items[target.index];
    if (stack === undefined) select({ function: label });
    else expand(items[target.index], params.value);
  }

  return (
    <div class="cg">
      <Sidebar model={model} selection={selection} />
      <div class="cg-main">
        <div class="toolbar">
          <label title="Also show local functions, and find cycles through PrimFuncs">
            <input
              type="checkbox"
              checked={asked.all === '1'}
              onChange={({ currentTarget }) =>
                select({ all: currentTarget.checked ? 1 : undefined, open: undefined })
              }
            />
            All recursion
          </label>
          {stacks.length > 0 && (
            <label>
              <input
                type="checkbox"
                checked={collapsed}
                indeterminate={collapsed && asked.open !== undefined}
                onChange={() => {
                  const whole = collapsed && asked.open === undefined;
                  setParams({ leaves: whole ? 'expanded' : 'collapsed', open: undefined });
                }}
              />
              Collapse leaf kernels
            </label>
          )}
          <Legend model={model} />
        </div>
        <div class="cg-stage" aria-busy={query.pending}>
          {model.functions.length === 0 ? (
            <div class="empty">This module has no functions.</div>
          ) : (
            <Await query={query}>
              {({ scene, layout }) => (
                <Canvas
                  scene={scene}
                  layout={layout}
                  selected={targetIn(scene, selection)}
                  onSelect={(target) => choose(scene, target)}
                />
              )}
            </Await>
          )}
        </div>
        <Details model={model} selection={selection} arrowLinks={arrowLinks} />
      </div>
    </div>
  );
}

function Component() {
  const all = params.value.all === '1';
  const query = useQuery(() => worker.model(all), [all]);
  return <Await query={query}>{(model) => <Graph model={model} />}</Await>;
}

export const view: View = { title: 'Call graph', order: 20, needs: 1, Component };
