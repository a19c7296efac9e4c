import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Arrowheads, Drawing, type Target } from './Drawing.js';
import { Camera, ZOOM_STEP } from './camera.js';
import type { Scene } from './collapse.js';
import { downloadSvg, standaloneSvg } from './export.js';
import type { Box, Layout } from './geometry.js';

interface CanvasProps {
  scene: Scene;
  layout: Layout;
  selected: Target | undefined;
  onSelect: (target: Target | undefined) => void;
}

function targetOf({ target }: Event): Target | undefined {
  const data = (target as Element).closest<SVGElement>('[data-type]')?.dataset;
  return data && { type: data.type as Target['type'], index: Number(data.index) };
}

function boxOf(layout: Layout, { type, index }: Target): Box {
  if (type === 'arrow') return { ...layout.edges[index].label, width: 60, height: 60 };
  return (type === 'item' ? layout.nodes : layout.groups)[index];
}

export function Canvas({ scene, layout, selected, onSelect }: CanvasProps): JSX.Element {
  const frame = useRef<SVGSVGElement>(null);
  const drawing = useRef<SVGGElement>(null);
  const camera = useRef<Camera>();
  const focus = useRef<Box>();
  focus.current = selected && boxOf(layout, selected);

  useLayoutEffect(() => {
    if (!frame.current || !drawing.current) return;
    const current = (camera.current = new Camera(frame.current, drawing.current, layout));
    current.open(focus.current ?? layout.nodes[scene.arrows.at(0)?.from ?? 0]);
    return () => current.dispose();
  }, [scene, layout]);

  useLayoutEffect(() => {
    if (focus.current) camera.current?.reveal(focus.current);
  }, [selected?.type, selected?.index]);

  function onKeyDown(event: KeyboardEvent): void {
    const target = targetOf(event);
    if (event.key === 'Escape') onSelect(undefined);
    if (!target || (event.key !== 'Enter' && event.key !== ' ')) return;
    event.preventDefault();
    // A stack is gone once it is expanded, and the focus would go with it.
    if (target.type === 'item' && scene.items[target.index].stack !== undefined)
      frame.current?.focus();
    onSelect(target);
  }

  function onFocusIn(event: FocusEvent): void {
    const target = targetOf(event);
    if (target && (event.target as Element).matches(':focus-visible')) {
      camera.current?.reveal(boxOf(layout, target));
    }
  }

  function save(): void {
    if (!frame.current) return;
    downloadSvg('call-graph.svg', standaloneSvg(frame.current, layout.width, layout.height));
  }

  return (
    <>
      <div class="cg-controls">
        <button
          type="button"
          aria-label="Zoom out"
          title="Zoom out (−)"
          onClick={() => camera.current?.zoom(1 / ZOOM_STEP)}
        >
          −
        </button>
        <button
          type="button"
          aria-label="Zoom in"
          title="Zoom in (+, or Ctrl and the wheel)"
          onClick={() => camera.current?.zoom(ZOOM_STEP)}
        >
          +
        </button>
        <button type="button" title="Fit (0)" onClick={() => camera.current?.fit()}>
          Fit
        </button>
        <button type="button" onClick={save}>
          Export SVG
        </button>
      </div>
      <svg
        ref={frame}
        class="cg-canvas"
        role="group"
        tabindex={0}
        aria-label="Call graph. Arrow keys pan, plus and minus zoom, and 0 fits."
        onClick={(event) => {
          const target = targetOf(event);
          if (target) onSelect(target);
        }}
        onKeyDown={onKeyDown}
        onFocusIn={onFocusIn}
      >
        <Arrowheads />
        <g ref={drawing}>
          <Drawing scene={scene} layout={layout} selected={selected} />
        </g>
      </svg>
    </>
  );
}
