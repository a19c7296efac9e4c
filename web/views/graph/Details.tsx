import type { ComponentChildren } from 'preact';
import { IconButton } from '../../components/Icon.js';
import { Await, useQuery } from '../../components/query.js';
import { hrefOf, setParams, params } from '../../state/route.js';
import { remote } from '../../state/rpc.js';
import { session } from '../../state/session.js';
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

function DiffLink({ member: { host, leftHost, status } }: { member: GraphFunction }) {
  const isGone = status === 'removed' && leftHost !== undefined;
  const place = isGone ? { function: leftHost, file: 'a' } : { function: host };
  return status ? <a href={hrefOf('diff', place)}>Show diff</a> : null;
}

function TextLink({ member: { host, leftHost, status } }: { member: GraphFunction }) {
  const file = session.value.files.length > 1 ? 'b' : undefined;
  const place = status === 'removed' ? { function: leftHost } : { function: host, file };
  return <a href={hrefOf('functions', place)}>Show text</a>;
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
  const asked = params.value;
  const nth = Math.min(Math.max(Math.trunc(Number(asked.site)) || 1, 1), link.count) - 1;
  const query = useQuery(() => worker.site(asked.all === '1', link, nth), [link, nth]);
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
      {query.data && !query.pending && (
        <a href={hrefOf('functions', query.data.inText)}>Show text</a>
      )}
      {caller && <DiffLink member={caller} />}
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
        {member.oldName !== undefined && (
          <span>
            renamed from <code>{member.oldName}</code>
          </span>
        )}
        {member.kind !== 'undefined' && (
          <>
            <TextLink member={member} />
            <DiffLink member={member} />
          </>
        )}
      </>
    );
    const isLocal = member.kind === 'local';
    const incoming = model.links.filter(({ to }) => to === member.name);
    const outgoing = model.links.filter(({ from }) => from === member.name);
    return (
      <Panel heading={heading}>
        {isLocal && (
          <p class="list-note">
            It is defined in <code>{member.host}</code>. Only its links with local functions are
            listed: the text shows where <code>{member.host}</code> uses it.
          </p>
        )}
        <div class="cg-columns">
          <LinkList
            title={isLocal ? 'Local callers' : 'Used by'}
            links={incoming}
            name={({ from }) => from}
          />
          <LinkList
            title={isLocal ? 'Local callees' : 'Uses'}
            links={outgoing}
            name={({ to }) => to}
          />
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
