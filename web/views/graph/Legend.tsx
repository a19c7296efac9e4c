import type { JSX } from 'preact';
import { type GraphModel, type Status, STATUS_SIGNS } from './model.js';

export function Legend({ model }: { model: GraphModel }): JSX.Element {
  const statuses = (Object.keys(STATUS_SIGNS) as Status[]).filter((status) =>
    model.functions.some((member) => member.status === status),
  );
  return (
    <ul class="cg-legend" aria-label="Legend">
      {(['call', 'reference'] as const).map((kind) => (
        <li key={kind}>
          <svg width="34" height="10" aria-hidden="true" class={`cg-${kind}`}>
            <path class="cg-line" d="M0 5H24" />
            <path class={kind === 'call' ? 'cg-head' : 'cg-head cg-hollow'} d="M24 1L33 5L24 9Z" />
          </svg>
          {kind}
        </li>
      ))}
      <li>×n mentions</li>
      {statuses.map((status) => (
        <li key={status} class={`cg-badge cg-${status}`}>
          {STATUS_SIGNS[status]} {status}
        </li>
      ))}
    </ul>
  );
}
