import type { ComponentChildren } from 'preact';
import { IconButton } from '../../components/Icon.js';
import { Await, useQuery } from '../../components/query.js';
import { hrefOf, setParams, useParams } from '../../state/route.js';
import { remote } from '../../state/rpc.js';
import { useSession } from '../../state/session.js';
import { rowAt, Rows } from './Sidebar.js';
import { type GraphFunction, type GraphModel, KIND_NAMES, type Link, linkKey } from './model.js';
import { select, type Selection, selectLink } from './selection.js';
import type { handlers } from './worker.js';

const worker = remote<typeof handlers>('graph');
const MOST_LINKS = 1000;

function Panel(props: { heading: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="cg-details" aria-label="Selection">
      <div class="toolbar">
        {props.heading}
        <IconButton icon="close" label="Clear the selection" onClick={() => select()} />
      </div>
      {props.children}
    </section>
  );
}

function FunctionLinks({ member: { host, status } }: { member: GraphFunction }) {
  const { files } = useSession();
  const file = files.length > 1 && status !== 'removed' ? 'b' : undefined;
  return (
    <>
      <a href={hrefOf('functions', { function: host, file })}>Show text</a>
      {status && <a href={hrefOf('diff', { function: host })}>Show diff</a>}
    </>
  );
}

function LinkList(props: { title: string; links: Link[]; name: (link: Link) => string }) {
  return (
    <section>
      <h3>
        {props.title} <span class="badge">{props.links.length}</span>
      </h3>
      <Rows label={props.title}>
        {props.links.slice(0, MOST_LINKS).map((link, index) => (
          <button key={linkKey(link)} {...rowAt(index)} onClick={() => selectLink(link)}>
            <span class="mono">{props.name(link)}</span>
            <span class="cg-kind">
              {link.status} {link.kind} {link.count > 1 && `×${link.count}`}
            </span>
          </button>
        ))}
      </Rows>
    </section>
  );
}

/** `links` are all that the selected arrow stands for: several, if it ends at a stack. */
function Site({ links, link, model }: { links: readonly Link[]; link: Link; model: GraphModel }) {
  const params = useParams();
  const nth = Math.min(Math.max(Math.trunc(Number(params.site)) || 1, 1), link.count) - 1;
  const query = useQuery(() => worker.site(params.all === '1', link, nth), [link, nth]);
  const sites = links.flatMap((each) =>
    Array.from({ length: each.count }, (_, i) => ({ each, i })),
  );
  const position = sites.findIndex(({ each, i }) => each === link && i === nth);
  function step(by: number): void {
    const { each, i } = sites[(position + by + sites.length) % sites.length];
    setParams({ to: each.to, site: i + 1 });
  }
  const caller = model.functions.find(({ name }) => name === link.from);
  const heading = (
    <>
      <h2>
        <code>{link.from}</code> {link.kind === 'call' ? 'calls' : 'refers to'}{' '}
        <code>{link.to}</code>
      </h2>
      {link.status && <span class={`cg-badge cg-${link.status}`}>{link.status}</span>}
      {sites.length > 1 && (
        <>
          <button aria-label="Previous site" onClick={() => step(-1)}>
            ‹
          </button>
          <span aria-live="polite">
            {position + 1} of {sites.length}
          </span>
          <button aria-label="Next site" onClick={() => step(1)}>
            ›
          </button>
        </>
      )}
      {caller && <FunctionLinks member={caller} />}
    </>
  );
  return (
    <Panel heading={heading}>
      <Await query={query}>
        {({ line, before, mention, after, path }) => (
          <>
            <pre class="cg-site" tabIndex={0} key={path}>
              {before}
              <mark ref={showMark}>{mention}</mark>
              {after}
            </pre>
            <p class="cg-path mono muted" title={path}>
              line {line} · {path}
            </p>
          </>
        )}
      </Await>
    </Panel>
  );
}

function showMark(mark: HTMLElement | null): void {
  if (mark)
    requestAnimationFrame(() => mark.scrollIntoView({ block: 'nearest', inline: 'nearest' }));
}

interface DetailsProps {
  model: GraphModel;
  selection: Selection;
  arrowLinks: readonly Link[] | undefined;
}

export function Details({ model, selection: { member, link, group }, arrowLinks }: DetailsProps) {
  if (member) {
    const heading = (
      <>
        <h2>
          <code>{member.name}</code> <span class="badge">{KIND_NAMES[member.kind]}</span>
        </h2>
        {member.status && <span class={`cg-badge cg-${member.status}`}>{member.status}</span>}
        <FunctionLinks member={member} />
      </>
    );
    const incoming = model.links.filter(({ to }) => to === member.name);
    const outgoing = model.links.filter(({ from }) => from === member.name);
    return (
      <Panel heading={heading}>
        <div class="cg-columns">
          <LinkList title="Used by" links={incoming} name={({ from }) => from} />
          <LinkList title="Uses" links={outgoing} name={({ to }) => to} />
        </div>
      </Panel>
    );
  }
  if (link) return <Site links={arrowLinks ?? [link]} link={link} model={model} />;
  if (group === undefined) return null;
  const names = new Set(model.groups[group]);
  const inner = model.links.filter(({ from, to }) => names.has(from) && names.has(to));
  return (
    <Panel heading={<h2>Recursion group {group + 1}</h2>}>
      <div class="cg-columns">
        <LinkList
          title="Edges within it"
          links={inner}
          name={({ from, to }) => `${from} → ${to}`}
        />
      </div>
    </Panel>
  );
}
