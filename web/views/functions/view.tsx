import { useMemo } from 'preact/hooks';
import { matches, SearchBox } from '../../components/SearchBox.js';
import { SidePicker } from '../../components/SidePicker.js';
import { ExplicitSwitch } from '../../components/Switch.js';
import { VirtualList } from '../../components/VirtualList.js';
import { Code } from '../../components/code/Code.js';
import { DockedNode } from '../../components/node/NodePanel.js';
import { usePicking } from '../../components/node/use-picking.js';
import { Await, useQuery } from '../../components/query.js';
import { parseAddress } from '../../protocol/address.js';
import type { Listing, Side, TextSource } from '../../protocol/listing.js';
import type { View } from '../../shell/views.js';
import { setParams, params } from '../../state/route.js';
import { remote } from '../../state/rpc.js';
import { session } from '../../state/session.js';
import type { handlers } from './worker.js';
import './functions.css';

const worker = remote<typeof handlers>('functions');

type Members = Awaited<ReturnType<typeof worker.list>>;

const WHOLE_FILE = 'Whole file';
const heightOf = () => 26;

function Text({ source, listing }: { source: TextSource; listing: Listing }) {
  const { picked, onPick } = usePicking(source);
  const lineOfRow = useMemo(() => Int32Array.from(listing.lines.keys()), [listing]);
  const label = `Text of ${source.name ?? 'the file'}`;
  return (
    <Code
      columns={[{ label, listing, lineOfRow, picked, onPick }]}
      target={
        picked ? { key: JSON.stringify(picked), row: picked.line, ranges: [picked] } : undefined
      }
    />
  );
}

function Member({ side, name, type }: { side: Side } & Members[number]) {
  const address = parseAddress(params.value.node);
  const converted = address?.side === side && address.converted === true;
  const source = { side, converted, name, explicit: params.value.explicit !== undefined };
  const text = useQuery(() => worker.text(source), [JSON.stringify(source)]);
  return (
    <div class="split-main">
      <div class="toolbar">
        <h2 class="code-title">{name ?? WHOLE_FILE}</h2>
        <span class="badge">{type}</span>
        <span class="spacer" />
        {!text.data?.isText && <ExplicitSwitch />}
      </div>
      <Await query={text}>{(data) => <Text key={JSON.stringify(data.source)} {...data} />}</Await>
      <DockedNode />
    </div>
  );
}

function Browser({ side, members }: { side: Side; members: Members }) {
  const asked = params.value;
  const { filter } = asked;
  const listed = useMemo(
    () => members.filter(({ name }) => matches(name ?? '', filter)),
    [members, filter],
  );
  const named = (wanted?: string) => members.find(({ name }) => name === wanted);
  const chosen =
    asked.function === undefined ? (named('main') ?? members[0]) : named(asked.function);
  return (
    <div class="split">
      <div class="split-side">
        <div class="toolbar">
          <SearchBox
            label="Filter the functions"
            hint={`Filter ${members.length} ${members.length === 1 ? 'function' : 'functions'}`}
            param="filter"
          />
          <SidePicker
            side={side}
            onChange={(to) =>
              setParams({
                function: chosen?.name ?? asked.function,
                file: to === 1 ? 'b' : undefined,
                node: undefined,
              })
            }
          />
        </div>
        {listed.length === 0 ? (
          <p class="list-note">No function has that in its name.</p>
        ) : (
          <VirtualList
            label="Functions"
            role="listbox"
            items={listed}
            chosen={chosen ? listed.indexOf(chosen) : -1}
            heightOf={heightOf}
            onChoose={({ name }, how) =>
              setParams(
                { function: name ?? undefined, node: undefined },
                { replace: how === 'key' },
              )
            }
            render={({ name, type }) => (
              <div class="function-row" title={`${name ?? WHOLE_FILE} (${type})`}>
                <span class="mono">{name ?? WHOLE_FILE}</span>
                <span class="muted">{type.split('.').at(-1)}</span>
              </div>
            )}
          />
        )}
      </div>
      {chosen ? (
        <Member side={side} {...chosen} />
      ) : (
        <div class="empty" role="status">
          {session.value.files[side].name} has no function called {asked.function}.
        </div>
      )}
    </div>
  );
}

function File({ side }: { side: Side }) {
  const query = useQuery(() => worker.list(side));
  return <Await query={query}>{(members) => <Browser side={side} members={members} />}</Await>;
}

function Component() {
  const { files } = session.value;
  const side = params.value.file === 'b' && files.length > 1 ? 1 : 0;
  return <File key={side} side={side} />;
}

export const view: View = { title: 'Functions', order: 30, needs: 1, Component };
