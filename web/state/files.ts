// Opens, swaps and closes files and runs. What does not load leaves the open ones as they were.
import type { NewFile, Run, Source } from '../protocol/messages.js';
import type { handlers } from '../worker/files/handlers.js';
import {
  currentView,
  DATABASE_KEYS,
  FILE_KEYS,
  navigate,
  type ParamChanges,
  type Params,
  PART_KEYS,
  RUN_KEYS,
} from './route.js';
import { remote } from './rpc.js';
import { databases, type FileRef, missing, runs, session } from './session.js';
import { type ShelvedFile, shelve, shelvedFiles, shelvedRuns } from './shelf.js';
import { problem, showError } from './tasks.js';

/** How files or runs are to be opened. */
export interface Opening {
  /** The side that a single one takes. */
  readonly side?: number;
  /** By default, the view that suits them. */
  readonly view?: string;
  /** They came with the page, whose address may already say what to show of them. */
  readonly isLaunch?: boolean;
}

const spread = (keys: readonly string[], values: readonly (string | undefined)[]): Params =>
  Object.fromEntries(keys.map((key, side) => [key, values[side]]));

const keysOf = (files: readonly FileRef[]) => files.map(({ key }) => key);
const isInDatabase = ({ key }: FileRef) => shelvedFiles.value.get(key)?.isDatabase === true;
const isWholeDatabase = (file: FileRef) => isInDatabase(file) && file.part === undefined;

/** The part of the URL that makes these the open files. */
function scopeFor(files: readonly FileRef[]): Params {
  // If one side is a database, a workload open on the other widens to its whole database.
  const widens = files.some(isWholeDatabase);
  const parts = files.map((file) => (widens && isInDatabase(file) ? undefined : file.part));
  const kept = files.some(isInDatabase) ? databases.value : [];
  return {
    ...spread(FILE_KEYS, keysOf(files)),
    ...spread(PART_KEYS, parts),
    ...spread(DATABASE_KEYS, keysOf(widens ? files : kept)),
  };
}

const viewFor = (files: readonly FileRef[]): string =>
  files.some(isWholeDatabase)
    ? 'workloads'
    : [runs.value.length > 0 ? 'passes' : 'start', 'graph', 'diff'][files.length];

export function showFiles(files: readonly FileRef[], view = viewFor(files), at?: ParamChanges) {
  navigate(view, at, { scope: scopeFor(files) });
}

export function swapFiles(): void {
  showFiles(session.value.files.toReversed(), currentView.value);
}

export function closeFile(side: number): void {
  const { files } = session.value;
  const rest = files.filter((_, other) => other !== side);
  const shown = rest.length === 0 && files[side].workload !== undefined ? databases.value : rest;
  showFiles(shown, currentView.value === 'start' ? 'start' : undefined);
}

/** Forgets the files and runs that the URL names. */
export function startAfresh(): void {
  navigate('start', {}, { scope: { ...scopeFor([]), ...spread(RUN_KEYS, []) } });
}

let nextId = 0;
export const withId = <T extends NewFile>(file: T): T & Source => ({ ...file, id: nextId++ });

export const fileWorker = (files: readonly Source[] = []) =>
  remote<typeof handlers>('files', { ...session.value, files });

/** Shows what was shelved, unless the URL was waiting for just that. */
function arrive(keys: string[], awaited: string[], view: string, scope: Params, how: Opening) {
  if (keys.some((key) => awaited.includes(key))) return;
  if (!how.isLaunch) return navigate(how.view ?? view, undefined, { scope });
  if (awaited.length > 0) return;
  const isBare = location.hash === '';
  const asked = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const selection = Object.entries(asked).filter(([key]) => key !== 'view' && !(key in scope));
  navigate(isBare ? view : currentView.value, Object.fromEntries(selection), {
    scope,
    replace: true,
  });
}

/** One run replaces those that are open, unless it is given the right side. */
export function openRuns(added: readonly Run[], how: Opening = {}): void {
  if (added.length > 2) throw new Error(`Open one or two runs, not ${added.length}.`);
  const awaited = missing.value;
  const beside = added.length === 1 && how.side === 1 ? runs.value.slice(0, 1) : [];
  const keys = added.map((run) => shelve(shelvedRuns, run, awaited));
  const scope = { ...scopeFor([]), ...spread(RUN_KEYS, [...keysOf(beside), ...keys]) };
  arrive(keys, awaited, 'passes', scope, how);
}

/** These are never logs, and can be too large to read twice. */
const JSON_NAME = /\.json(\.gz)?$/i;

/** `beside` stays open, so the worker must keep it loaded. */
async function described(sources: readonly Source[], beside: readonly Source[]) {
  const worker = fileWorker([...sources, ...beside]);
  const facts = await worker.describe();
  return Promise.all(
    sources.map(async (file, i): Promise<ShelvedFile> => {
      const programs = facts[i].isText ? await worker.programs(file) : undefined;
      return { ...file, ...facts[i], programs };
    }),
  );
}

export async function openFiles(added: readonly NewFile[], how: Opening = {}): Promise<void> {
  if (added.length > 2) throw new Error(`Open one or two files, not ${added.length}.`);
  const open = added.length === 1 && how.view === undefined ? session.value.files : [];
  const side = Math.min(how.side ?? 1, open.length);
  const beside = open.filter((_, other) => other !== side);
  const logs: Run[] = [];
  for (const file of added) {
    const log = JSON_NAME.test(file.name) ? undefined : await fileWorker(beside).log(file);
    if (log) logs.push({ ...log, files: log.files.map(withId) });
  }
  if (logs.length === added.length) return openRuns(logs, how);

  const files = await described(added.map(withId), beside);
  const awaited = missing.value;
  const refs = files.map((file) => ({ key: shelve(shelvedFiles, file, awaited) }));
  const shown = side === 0 ? [...refs, ...beside] : [...beside, ...refs];
  const scope = { ...scopeFor(shown), ...(beside.length === 0 && spread(RUN_KEYS, [])) };
  arrive(keysOf(refs), awaited, viewFor(shown), scope, how);
}

let openings = Promise.resolve();

/** Opens things in turn, so that a file dropped while another loads joins it, and shows errors. */
export function inTurn(open: () => Promise<void> | void): void {
  openings = openings
    .then(() => {
      problem.value = undefined;
      return open();
    })
    .catch(showError);
}
