import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Address, formatAddress, parseAddress } from '../../protocol/address.js';
import { hrefOf, setParams, params } from '../../state/route.js';
import { session } from '../../state/session.js';
import { IconButton } from '../Icon.js';
import { Await, useQuery } from '../query.js';
import { EntryValue, RoleBadge } from './EntryText.js';
import { TensorValues } from './TensorValues.js';
import { inspector } from './remote.js';
import './node.css';

type Facts = NonNullable<Awaited<ReturnType<typeof inspector.describe>>>;

const close = () => setParams({ node: undefined });

function Fields({ facts, open }: { facts: Facts; open: (route: Address['route']) => void }) {
  const { children, childCount, address } = facts;
  if (childCount === 0) return null;
  return (
    <table class="node-fields" aria-label="Fields">
      <tbody>
        {children.map((child, i) => (
          <tr key={i} class={child.role === 'ignore' ? 'is-ignored' : undefined}>
            <th scope="row">
              <button class="quiet" onClick={() => open([...address.route, i])}>
                {child.label}
              </button>
              <RoleBadge entry={child} />
            </th>
            <td>
              <EntryValue entry={child} />
            </td>
          </tr>
        ))}
        {children.length < childCount && (
          <tr>
            <td colSpan={2} class="muted">
              The tree has {childCount - children.length} more.
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

function Details({ facts, isDocked }: { facts: Facts; isDocked: boolean }) {
  const { side, route } = facts.address;
  const node = formatAddress(facts.address);
  const { files } = session.value;
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => body.current?.scrollTo(0, 0), [node]);
  const open = (to: Address['route']) => {
    // The pressed button is about to be removed, so the focus must move off it.
    body.current?.focus();
    setParams({ node: formatAddress({ ...facts.address, route: to }) });
  };
  const inText = {
    file: side === 1 ? 'b' : undefined,
    function: facts.function ?? undefined,
    node,
  };
  return (
    <>
      <div class="toolbar">
        <h2 class="node-title">
          <EntryValue entry={facts} />
        </h2>
        {facts.kind !== null && <span class="badge">{facts.kind}</span>}
        {files.length > 1 && <span class="badge">{side === 0 ? 'left file' : 'right file'}</span>}
        <span class="spacer" />
        <button disabled={route.length === 0} onClick={() => open(route.slice(0, -1))}>
          Parent
        </button>
        {isDocked ? (
          <>
            <a href={hrefOf('inspector', { node })}>Show in tree</a>
            <IconButton icon="close" label="Close the inspector" onClick={close} />
          </>
        ) : (
          <a href={hrefOf('functions', inText)}>Show in text</a>
        )}
      </div>
      <div ref={body} class="node-body" role="group" aria-label="Details" tabIndex={0}>
        <div>
          <Fields facts={facts} open={open} />
          {facts.tensor && <TensorValues tensor={facts.tensor} />}
          {facts.text !== null && <pre class="node-text">{facts.text}</pre>}
        </div>
        <dl class="node-facts">
          <dt>Path</dt>
          <dd>{facts.path}</dd>
          {facts.hash !== null && (
            <>
              <dt>Hash</dt>
              <dd>{facts.hash}</dd>
            </>
          )}
          <dt>Fingerprint</dt>
          <dd>{facts.fingerprint}</dd>
        </dl>
      </div>
    </>
  );
}

export function NodePanel({ address, isDocked }: { address: Address; isDocked: boolean }) {
  const query = useQuery(() => inspector.describe(address), [formatAddress(address)]);
  return (
    <section
      class={isDocked ? 'node-panel is-docked' : 'node-panel'}
      aria-label="Node"
      aria-busy={query.pending}
    >
      <Await query={query}>
        {(facts) =>
          facts ? (
            <Details facts={facts} isDocked={isDocked} />
          ) : (
            <div class="empty">
              <p>The file has no node at this address.</p>
              <button onClick={close}>Close</button>
            </div>
          )
        }
      </Await>
    </section>
  );
}

/** The panel under a text. It shows while the URL names a node. */
export function DockedNode() {
  const address = parseAddress(params.value.node);
  useLayoutEffect(() => {
    if (!address) return;
    const onKeyDown = ({ key }: KeyboardEvent) => key === 'Escape' && close();
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [address === undefined]);
  return address ? <NodePanel address={address} isDocked /> : null;
}
