import { VirtualList } from '../../components/VirtualList.js';
import { EntryValue } from '../../components/node/EntryText.js';
import { inspector } from '../../components/node/remote.js';
import { Await, useQuery } from '../../components/query.js';
import { type Address, formatAddress } from '../../protocol/address.js';
import { setParams } from '../../state/route.js';

const heightOf = () => 42;

export function Matches({ text, address }: { text: string; address: Address }) {
  const { route, ...origin } = address;
  const query = useQuery(() => inspector.search(origin, text), [text]);
  return (
    <Await query={query}>
      {({ matches, hasMore }) => (
        <>
          <p class="list-note" role="status">
            {hasMore && 'The first '}
            {matches.length} {matches.length === 1 ? 'match' : 'matches'}
          </p>
          {matches.length > 0 && (
            <VirtualList
              label="Matches"
              role="listbox"
              items={matches}
              chosen={matches.findIndex((match) => match.route.join() === route.join())}
              heightOf={heightOf}
              onChoose={(match, how) =>
                setParams(
                  { node: formatAddress({ ...origin, route: match.route }) },
                  { replace: how === 'key' },
                )
              }
              render={(match) => (
                <div class="match">
                  <div>
                    <EntryValue entry={match} />
                  </div>
                  <div class="muted">{match.label}</div>
                </div>
              )}
            />
          )}
        </>
      )}
    </Await>
  );
}
