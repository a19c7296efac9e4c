import { type FunctionView, printMapped } from 'irlens';
import { formatAddress } from '../../protocol/address.js';
import type { Context, Handlers } from '../../worker/context.js';
import { routeOf } from '../../worker/inspector/values.js';
import { firstLineOf } from '../../worker/print.js';
import { viewOf } from '../../worker/roots.js';
import { callsIn } from './calls.js';
import {
  type CallSite,
  type GraphFunction,
  type GraphModel,
  groupBy,
  type Link,
  linkKey,
  type Status,
} from './model.js';

const CONTEXT_LINES = 3;
const MOST_CONTEXT = 4000;

function statusOf({ lhsName, rhsName, changes }: FunctionView): Status | undefined {
  if (lhsName === null) return 'added';
  if (rhsName === null) return 'removed';
  if (changes.some(({ change }) => change.kind !== 'renamed')) return 'changed';
  return lhsName === rhsName ? undefined : 'renamed';
}

/** Functions go by their names in the last file. A removed one gives way to a namesake there. */
function comparison(context: Context) {
  return context.memo('graph comparison', () => {
    const statuses = new Map<string, Status | undefined>();
    const newNames = new Map<string, string>();
    const pairs = context.files.length < 2 ? [] : viewOf(context).functions;
    const taken = new Set(pairs.map(({ rhsName }) => rhsName));
    for (const pair of pairs) {
      const { lhsName, rhsName } = pair;
      const name = rhsName ?? (lhsName && (taken.has(lhsName) ? `${lhsName} (old)` : lhsName));
      if (name === null) continue;
      if (lhsName !== null) newNames.set(lhsName, name);
      statuses.set(name, statusOf(pair));
    }
    return { statuses, newNames };
  });
}

function sideOf(context: Context, side: number, all: boolean) {
  return context.memo(`graph ${side} ${all}`, () => {
    const { newNames } = comparison(context);
    const nameOf = (name: string) => (side === 0 ? newNames.get(name) : undefined) ?? name;
    context.progress('Finding calls');
    const graph = callsIn(context.files[side].value, all);
    const hosts = new Set(
      graph.functions.filter(({ kind }) => kind !== 'local').map(({ name }) => name),
    );
    const functions = graph.functions.map(({ name, kind }) => {
      let host = name;
      while (!hosts.has(host) && host.includes('.')) host = host.slice(0, host.lastIndexOf('.'));
      return {
        name: nameOf(host) + name.slice(host.length),
        kind,
        host: nameOf(host),
        ownHost: host,
      };
    });
    const shown = new Map(graph.functions.map(({ name }, i) => [name, functions[i].name]));
    const hostOf = new Map(graph.functions.map(({ name }, i) => [name, functions[i].ownHost]));
    const edges = graph.edges.map((edge) => ({
      ...edge,
      from: shown.get(edge.from)!,
      to: shown.get(edge.to)!,
      host: hostOf.get(edge.from)!,
    }));
    return { functions, groups: graph.groups, mentions: groupBy(edges, linkKey) };
  });
}

/** The last file's graph, with what only the first has marked as removed. */
function model(context: Context, all: boolean): GraphModel {
  const last = context.files.length - 1;
  const [before, after] = [sideOf(context, 0, all), sideOf(context, last, all)];
  const { statuses } = comparison(context);
  const [had, has] = [before, after].map((side) => new Set(side.functions.map(({ name }) => name)));
  const markOf = (name: string) =>
    has.has(name) ? (had.has(name) ? statuses.get(name) : 'added') : 'removed';
  const leftHosts = new Map(before.functions.map(({ name, ownHost }) => [name, ownHost]));
  const functions: GraphFunction[] = [
    ...after.functions,
    ...before.functions.filter(({ name }) => !has.has(name)),
  ].map(({ name, kind, host }) => {
    const leftHost = last > 0 ? leftHosts.get(name) : undefined;
    const isRenamed = has.has(name) && kind !== 'local' && leftHost !== name;
    return {
      name,
      kind,
      host,
      leftHost,
      oldName: isRenamed ? leftHost : undefined,
      status: markOf(name),
    };
  });
  const links = [...new Map([...before.mentions, ...after.mentions])].map(([key, edges]): Link => {
    const { from, to, kind } = edges[0];
    const status = after.mentions.has(key) ? 'added' : 'removed';
    const inBoth = before.mentions.has(key) && after.mentions.has(key);
    return { from, to, kind, count: edges.length, status: inBoth ? undefined : status };
  });
  return { functions, links, groups: after.groups };
}

function site(context: Context, all: boolean, link: Link, nth: number): CallSite {
  const side = link.status === 'removed' ? 0 : context.files.length - 1;
  const edge = sideOf(context, side, all).mentions.get(linkKey(link))?.[nth];
  if (!edge) throw new Error('This call is no longer in the graph.');
  const { path, host } = edge;
  context.progress(`Printing ${host}`);
  const script = context.memo(`graph script ${side} ${host}`, () =>
    printMapped(context.files[side].value, { function: host }),
  );
  const { text } = script;
  const place = script.spanOf(path);
  const begin = place?.begin ?? 0;
  const end = Math.min(place?.end ?? 0, begin + MOST_CONTEXT);
  const head = text.slice(0, begin).split('\n');
  const before = head.slice(-1 - CONTEXT_LINES);
  const after = text.slice(end, end + MOST_CONTEXT).split('\n', 1 + CONTEXT_LINES);
  return {
    line: firstLineOf(context.files[side].value, script) + head.length - 1,
    before: before.join('\n').slice(-MOST_CONTEXT),
    mention: text.slice(begin, end),
    after: after.join('\n'),
    path: path.toShortString(),
    inText: {
      function: host,
      file: side === 1 ? 'b' : undefined,
      node: formatAddress({
        side: side as 0 | 1,
        route: routeOf(context.files[side].value, path.steps),
      }),
    },
  };
}

export const handlers = { model, site } satisfies Handlers;
