// All that the user has chosen lives in the URL's fragment:
// #view=diff&left=a.json&right=b.json&ignoreIntWidth=1&function=main&graph.function=matmul
// The scope (what is open, and how it is compared) is shared by all views. The other parameters are
// the current view's, unless they start with the name of another.
import { computed, signal } from '@preact/signals';

export type Params = Readonly<Record<string, string | undefined>>;
export type ParamChanges = Readonly<Record<string, string | number | undefined>>;

export const FILE_KEYS = ['left', 'right'] as const;
/** A workload's index, or a program's name. */
export const PART_KEYS = ['leftPart', 'rightPart'] as const;
export const RUN_KEYS = ['run', 'run2'] as const;
export const DATABASE_KEYS = ['db', 'db2'] as const;
export const SWITCH_KEYS = [
  'mapFreeVars',
  'mapKeyVars',
  'skipTensorContent',
  'ignoreIntWidth',
  'ignorePrivateNames',
] as const;
const OPTION_KEYS = [...SWITCH_KEYS, 'ignoreAttrs'];
const PAIR_KEYS = [...FILE_KEYS, ...PART_KEYS];
const SCOPE_KEYS = [...RUN_KEYS, ...DATABASE_KEYS, ...PAIR_KEYS, ...OPTION_KEYS];

/** A view's selection holds for as long as these stay. For the others, it is the open files. */
const SUBJECTS: Partial<Record<string, readonly string[]>> = {
  passes: RUN_KEYS,
  workloads: DATABASE_KEYS,
  stripes: [],
};

interface Route {
  readonly view: string;
  readonly scope: Params;
  /** By view. */
  readonly selections: ReadonlyMap<string, ParamChanges>;
}

interface Move {
  /** Leaves no step for Back, as suits typing. */
  readonly replace?: boolean;
  /** Changes to the scope; `undefined` removes a key. */
  readonly scope?: Params;
}

function parse(hash: string): Route {
  const query = new URLSearchParams(hash.slice(1));
  const view = query.get('view') ?? 'start';
  const scope: Record<string, string> = {};
  const selections = new Map<string, Params>();
  for (const [key, value] of query) {
    const [owner, name] = key.includes('.') ? key.split('.') : [view, key];
    if (SCOPE_KEYS.includes(key)) scope[key] = value;
    else if (key !== 'view') selections.set(owner, { ...selections.get(owner), [name]: value });
  }
  return { view, scope, selections };
}

function format({ view, scope, selections }: Route): string {
  const query = new URLSearchParams({ view });
  const add = (prefix: string, params: ParamChanges = {}) => {
    for (const [name, value] of Object.entries(params)) {
      if (value !== undefined) query.set(prefix + name, String(value));
    }
  };
  add('', Object.fromEntries(SCOPE_KEYS.map((key) => [key, scope[key]])));
  add('', selections.get(view));
  for (const [other, params] of selections) if (other !== view) add(`${other}.`, params);
  return `#${query}`;
}

const route = signal(parse(location.hash));
export const currentView = computed(() => route.value.view);
/** The current view's own parameters. */
export const params = computed(
  () => (route.value.selections.get(currentView.value) ?? {}) as Params,
);

/** The values of some keys of the scope. It changes only when one of them does. */
export function scopeOf(keys: readonly string[]) {
  const text = computed(() => JSON.stringify(keys.map((key) => route.value.scope[key] ?? null)));
  return computed(() => (JSON.parse(text.value) as (string | null)[]).map((v) => v ?? undefined));
}

/** Marks the history entries that this page wrote. */
const OWN = 'irlens';

function go(href: string, replace = false): void {
  history[replace || href === location.hash ? 'replaceState' : 'pushState'](OWN, '', href);
  route.value = parse(href);
}

/** An address that was typed, and names no files, is about those that are open. */
addEventListener('hashchange', () => {
  const asked = parse(location.hash);
  const isTyped = history.state !== OWN && Object.keys(asked.scope).length === 0;
  go(format(isTyped ? { ...asked, scope: route.value.scope } : asked), true);
});

/** Without `selection`, the view shows what it last did. */
export function hrefOf(view: string, selection?: ParamChanges, changes: Params = {}): string {
  const before = route.value;
  const scope = { ...before.scope, ...changes };
  const stillHolds = (owner: string) =>
    (SUBJECTS[owner] ?? PAIR_KEYS).every((key) => scope[key] === before.scope[key]);
  const selections = new Map([...before.selections].filter(([owner]) => stillHolds(owner)));
  if (selection) selections.set(view, selection);
  return format({ view, scope, selections });
}

export function navigate(view: string, selection?: ParamChanges, move: Move = {}): void {
  go(hrefOf(view, selection, move.scope), move.replace);
}

/** Changes some of the current view's parameters; `undefined` removes one. */
export function setParams(changes: ParamChanges, move?: Move): void {
  navigate(currentView.value, { ...params.value, ...changes }, move);
}
