import { SearchBox } from '../../components/SearchBox.js';
import { SidePicker } from '../../components/SidePicker.js';
import { NodePanel } from '../../components/node/NodePanel.js';
import { inspector } from '../../components/node/remote.js';
import { Await, useQuery } from '../../components/query.js';
import { type Address, formatAddress, parseAddress } from '../../protocol/address.js';
import type { View } from '../../shell/views.js';
import { setParams, params } from '../../state/route.js';
import { session } from '../../state/session.js';
import { Matches } from './Matches.js';
import { Tree } from './Tree.js';
import './inspector.css';

/** A search walks the whole file, so it waits for more than the gap between two letters. */
const TYPING_PAUSE_MS = 600;

function FileTree({ address }: { address: Address }) {
  const query = useQuery(() => inspector.root(address));
  return <Await query={query}>{(entry) => <Tree rootEntry={entry} address={address} />}</Await>;
}

function Component() {
  const { node, search = '' } = params.value;
  const { files } = session.value;
  const asked = parseAddress(node);
  const address: Address = asked && asked.side < files.length ? asked : { side: 0, route: [] };
  const rootKey = formatAddress({ ...address, route: [] });
  return (
    <div class="split">
      <div class="split-side is-wide">
        <div class="toolbar">
          <SearchBox label="Search by name or type" param="search" pauseMs={TYPING_PAUSE_MS} />
          <SidePicker
            side={address.side}
            onChange={(side) => setParams({ node: formatAddress({ side, route: [] }) })}
          />
        </div>
        {search.trim() === '' ? (
          <FileTree key={rootKey} address={address} />
        ) : (
          <Matches key={rootKey} text={search.trim()} address={address} />
        )}
      </div>
      <NodePanel address={address} isDocked={false} />
    </div>
  );
}

export const view: View = { title: 'Inspector', order: 35, needs: 1, Component };
