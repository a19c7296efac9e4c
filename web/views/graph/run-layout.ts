import { beginTask, Cancelled } from '../../state/tasks.js';
import type { Layout, LayoutRequest } from './geometry.js';
import LayoutWorker from './layout.worker.js?worker&inline';

let abandon: (() => void) | undefined;

export function cancelLayout(): void {
  abandon?.();
}

/** One layout runs at a time, in a worker that ends with it. */
export function runLayout(request: LayoutRequest): Promise<Layout> {
  cancelLayout();
  return new Promise((resolve, reject) => {
    const worker = new LayoutWorker();
    const task = beginTask(`Laying out ${request.nodes.length} nodes`, cancelLayout);
    function finish(outcome: Layout | Error): void {
      abandon = undefined;
      worker.terminate();
      task.end();
      if (outcome instanceof Error) reject(outcome);
      else resolve(outcome);
    }
    abandon = () => finish(new Cancelled());
    worker.onmessage = ({ data }: MessageEvent<Layout>) => finish(data);
    worker.onerror = ({ message }) => finish(new Error(message || 'the layout stopped'));
    worker.postMessage(request);
  });
}
