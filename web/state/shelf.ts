// Every file and run that the page was given, by the name that the URL has for it. They stay until
// the page is closed, so that Back can return to them.
import { signal } from '@preact/signals';
import type { Run, Source } from '../protocol/messages.js';

export interface ShelvedFile extends Source {
  /** Such as "TVM 0.27, 3 functions". */
  readonly summary: string;
  /** A whole MetaSchedule database, which only the Workloads view can show. */
  readonly isDatabase: boolean;
  /** If it holds several programs: how each is picked. */
  readonly programs?: readonly string[];
  /** If the CLI left some of the file out: what it kept. */
  readonly extract?: string;
}

export const shelvedFiles = signal<ReadonlyMap<string, ShelvedFile>>(new Map());
export const shelvedRuns = signal<ReadonlyMap<string, Run>>(new Map());

/** The name of a file, without the number that tells it from an earlier namesake. */
export const plainName = (key: string): string => key.replace(/ \(\d+\)$/, '');

/** Returns its key, which is one of `awaited` if that is its name and is still free. */
export function shelve<T extends { readonly name: string }>(
  shelf: { value: ReadonlyMap<string, T> },
  item: T,
  awaited: readonly (string | undefined)[],
): string {
  const isFor = (key?: string) =>
    key !== undefined && !shelf.value.has(key) && [key, plainName(key)].includes(item.name);
  let key = awaited.find(isFor) ?? item.name;
  for (let nth = 2; shelf.value.has(key); nth++) key = `${item.name} (${nth})`;
  shelf.value = new Map(shelf.value).set(key, item);
  return key;
}
