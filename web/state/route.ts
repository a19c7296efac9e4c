// The view and its selection live in the URL's fragment: #view=diff&change=3.
import { Store, useStore } from './store.js';

export type Params = Readonly<Record<string, string | undefined>>;
export type ParamChanges = Readonly<Record<string, string | number | undefined>>;

interface Route {
  readonly view: string;
  readonly params: Params;
}

interface HistoryOptions {
  /** Leaves no step for Back, as suits typing. */
  replace?: boolean;
}

function fromAddress(): Route {
  const { view = 'start', ...params } = Object.fromEntries(
    new URLSearchParams(location.hash.slice(1)),
  );
  return { view, params };
}

export const route = new Store(fromAddress());
addEventListener('hashchange', () => route.set(fromAddress()));

export function hrefOf(view: string, params: ParamChanges = {}): string {
  const query = new URLSearchParams({ view });
  for (const [name, value] of Object.entries(params)) {
    if (value !== undefined) query.set(name, String(value));
  }
  return `#${query}`;
}

export function navigate(view: string, params?: ParamChanges, options?: HistoryOptions): void {
  const href = hrefOf(view, params);
  if (href === location.hash) return;
  history[options?.replace ? 'replaceState' : 'pushState'](null, '', href);
  route.set(fromAddress());
}

/** Changes some of the current view's parameters; `undefined` removes one. */
export function setParams(changes: ParamChanges, options?: HistoryOptions): void {
  navigate(route.value.view, { ...route.value.params, ...changes }, options);
}

export function useParams(): Params {
  return useStore(route).params;
}
