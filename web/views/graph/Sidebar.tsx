import type { ComponentChildren } from 'preact';
import { matches, SearchBox } from '../../components/SearchBox.js';
import { params } from '../../state/route.js';
import { groupClass } from './Drawing.js';
import { type GraphModel, KIND_NAMES, STATUS_SIGNS } from './model.js';
import { select, type Selection } from './selection.js';

const MOST_LISTED = 1000;
const NATURAL = new Intl.Collator('en', { numeric: true });

/** One stop for Tab; the arrow keys move within it. */
export function Rows({ label, children }: { label: string; children: ComponentChildren }) {
  function onKeyDown(event: KeyboardEvent): void {
    const row = event.target as Element;
    const next = {
      ArrowDown: row.nextElementSibling,
      ArrowUp: row.previousElementSibling,
      Home: row.parentElement?.firstElementChild,
      End: row.parentElement?.lastElementChild,
    }[event.key];
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
  }
  return (
    <div
      class="cg-rows"
      role="toolbar"
      aria-orientation="vertical"
      aria-label={label}
      onKeyDown={onKeyDown}
    >
      {children}
    </div>
  );
}

export const rowAt = (position: number) => ({ tabIndex: position === 0 ? 0 : -1 });

export function Sidebar({ model, selection }: { model: GraphModel; selection: Selection }) {
  const { filter } = params.value;
  const rank = ({ status, kind }: GraphModel['functions'][number]) =>
    (status ? 0 : 2) + Number(kind === 'prim');
  const found = model.functions
    .filter(({ name, oldName = '' }) => matches(name, filter) || matches(oldName, filter))
    .sort((a, b) => rank(a) - rank(b) || NATURAL.compare(a.name, b.name));
  return (
    <aside class="cg-sidebar" aria-label="Groups and functions">
      <section class="cg-groups">
        <h2>
          Recursion groups <span class="badge">{model.groups.length}</span>
        </h2>
        {model.groups.length === 0 && <p class="muted">No recursion found.</p>}
        <Rows label="Recursion groups">
          {model.groups.map((group, index) => (
            <button
              key={index}
              {...rowAt(index)}
              aria-pressed={selection.group === index}
              onClick={() => select({ group: index + 1 })}
            >
              <span class={`cg-chip ${groupClass(index)}`}>↻ {index + 1}</span>
              <span class="mono">{group.join(', ')}</span>
            </button>
          ))}
        </Rows>
      </section>
      <section class="cg-functions">
        <h2>
          Functions <span class="badge">{model.functions.length}</span>
        </h2>
        <SearchBox label="Filter functions" hint="Filter by name" param="filter" />
        <Rows label="Functions">
          {found.slice(0, MOST_LISTED).map(({ name, oldName, kind, status }, index) => (
            <button
              key={name}
              {...rowAt(index)}
              title={oldName === undefined ? name : `${oldName} → ${name}`}
              aria-pressed={selection.member?.name === name}
              onClick={() => select({ function: name })}
            >
              <span class="mono">
                {name}
                {oldName !== undefined && <span class="muted"> ← {oldName}</span>}
              </span>
              <span class={status ? `cg-badge cg-${status}` : 'cg-kind'}>
                {status ? `${STATUS_SIGNS[status]} ${status}` : KIND_NAMES[kind]}
              </span>
            </button>
          ))}
        </Rows>
        {found.length === 0 && <p class="muted">No function has that name.</p>}
        {found.length > MOST_LISTED && (
          <p class="muted">{found.length - MOST_LISTED} more; filter to find them.</p>
        )}
      </section>
    </aside>
  );
}
