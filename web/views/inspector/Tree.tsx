import { useEffect, useMemo, useReducer, useState } from 'preact/hooks';
import { VirtualList } from '../../components/VirtualList.js';
import { EntryValue, RoleBadge } from '../../components/node/EntryText.js';
import { inspector } from '../../components/node/remote.js';
import { type Address, formatAddress, PAGE_SIZE } from '../../protocol/address.js';
import { setParams } from '../../state/route.js';
import { showError } from '../../state/tasks.js';
import type { Entry } from '../../worker/inspector/describe.js';
import { type Item, newItem, routeTo, type Row, rowsOf } from './tree-rows.js';

const heightOf = () => 24;
const INDENT = 14;

function addPage(parent: Item, from: number, entries: readonly Entry[]): void {
  entries.forEach((entry, i) => {
    if (!parent.children.has(from + i))
      parent.children.set(from + i, newItem(entry, parent, from + i));
  });
  parent.isOpen = true;
}

export function Tree({ rootEntry, address }: { rootEntry: Entry; address: Address }) {
  const { route } = address;
  const [root] = useState(() => newItem(rootEntry));
  const [version, refresh] = useReducer<number, void>((count) => count + 1, 0);
  const rows = useMemo(() => rowsOf(root), [root, version]);
  const selected = route.reduce<Item | undefined>(
    (at, position) => at?.children.get(position),
    root,
  );

  const fetchPage = (parent: Item, from: number) =>
    inspector.page({ ...address, route: routeTo(parent) }, from).then((entries) => {
      addPage(parent, from, entries);
      refresh();
    }, showError);
  const setOpen = (item: Item, isOpen: boolean) => {
    if (isOpen && item.children.size === 0) return void fetchPage(item, 0);
    item.isOpen = isOpen;
    refresh();
  };
  const select = (item: Item, replace: boolean) =>
    setParams({ node: formatAddress({ ...address, route: routeTo(item) }) }, { replace });

  useEffect(() => setOpen(root, true), [root]);
  useEffect(() => {
    if (selected && rows.includes(selected)) return;
    inspector.pagesAlong(address).then((pages) => {
      let parent = root;
      pages.forEach((entries, level) => {
        addPage(parent, route[level] - (route[level] % PAGE_SIZE), entries);
        parent = parent.children.get(route[level]) ?? parent;
      });
      refresh();
    }, showError);
  }, [formatAddress(address)]);

  const onChoose = (row: Row, how: 'click' | 'key') => {
    if (!('entry' in row)) {
      void fetchPage(row.parent, row.from).then(() => {
        const first = row.parent.children.get(row.from);
        if (first) select(first, true);
      });
      return;
    }
    if (how === 'click' && row.entry.childCount > 0) setOpen(row, !row.isOpen);
    select(row, how === 'key');
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!selected || !['ArrowLeft', 'ArrowRight', 'Enter'].includes(event.key)) return;
    event.preventDefault();
    const opens = event.key === 'Enter' ? !selected.isOpen : event.key === 'ArrowRight';
    if (selected.entry.childCount > 0 && opens !== selected.isOpen) return setOpen(selected, opens);
    const next = event.key === 'ArrowLeft' ? selected.parent : selected.children.get(0);
    if (next) select(next, true);
  };

  // A deep branch gives up its outer levels, so that the chosen row keeps room for its text.
  const shift = Math.max((selected?.depth ?? 0) - 14, 0);
  const depthOf = (row: Row) => ('entry' in row ? row.depth : row.parent.depth + 1);
  return (
    <VirtualList
      label="IR tree"
      role="tree"
      items={rows}
      chosen={selected ? rows.indexOf(selected) : -1}
      heightOf={heightOf}
      onChoose={onChoose}
      onKeyDown={onKeyDown}
      attributesOf={(row) => ({
        'aria-level': depthOf(row) + 1,
        'aria-expanded': 'entry' in row && row.entry.childCount > 0 ? row.isOpen : undefined,
      })}
      render={(row) => (
        <div
          class="tree-row"
          style={{ paddingLeft: 6 + INDENT * Math.max(depthOf(row) - shift, 0) }}
        >
          <span class="tree-twist" aria-hidden="true">
            {'entry' in row && row.entry.childCount > 0 && (row.isOpen ? '▾' : '▸')}
          </span>
          {'entry' in row ? (
            <>
              <span class="entry-label">{row.entry.label}</span> <EntryValue entry={row.entry} />{' '}
              {row.entry.role === 'ignore' && <RoleBadge entry={row.entry} />}
            </>
          ) : (
            <span class="tree-more">
              Show {Math.min(row.to - row.from, PAGE_SIZE)} of {row.to - row.from} more
            </span>
          )}
        </div>
      )}
    />
  );
}
