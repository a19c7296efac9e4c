// What is open and how it is compared, as it follows from the URL and the shelf.
import { computed, signal } from '@preact/signals';
import type { Inputs, Reading, Run } from '../protocol/messages.js';
import {
  DATABASE_KEYS,
  FILE_KEYS,
  PART_KEYS,
  RUN_KEYS,
  scopeOf,
  setParams,
  SWITCH_KEYS,
} from './route.js';
import { type ShelvedFile, shelvedFiles, shelvedRuns } from './shelf.js';

/** A file as the URL names it. */
export interface FileRef {
  readonly key: string;
  readonly part?: string;
}

export interface OpenFile extends ShelvedFile, FileRef {}

export interface OpenRun extends Run {
  readonly key: string;
}

type Options = Inputs['options'];

/** What the CLI's flags said. The URL holds only the options that differ from these. */
export const given = signal<Reading & { readonly options: Options }>({
  options: {
    mapFreeVars: true,
    mapKeyVars: true,
    skipTensorContent: false,
    ignoreIntWidth: false,
    ignorePrivateNames: false,
    ignoreAttrs: [],
  },
});

const [fileKeys, parts, runKeys, databaseKeys] = [
  FILE_KEYS,
  PART_KEYS,
  RUN_KEYS,
  DATABASE_KEYS,
].map(scopeOf);
const [switches, attrs] = [scopeOf(SWITCH_KEYS), scopeOf(['ignoreAttrs'])];

const present = <T>(items: readonly (T | undefined)[]) =>
  items.filter((item) => item !== undefined);

/** The keys of files and runs that the URL names. */
export const namedKeys = computed(() =>
  present([...runKeys.value, ...databaseKeys.value, ...fileKeys.value]),
);

export const runs = computed<readonly OpenRun[]>(() =>
  present(runKeys.value).flatMap((key) => {
    const run = shelvedRuns.value.get(key);
    return run ? [{ ...run, key }] : [];
  }),
);

export const stageKey = (run: OpenRun, file: string): string => `${run.key}/${file}`;

function stageAt(key: string): ShelvedFile | undefined {
  for (const run of runs.value) {
    const file = run.files.find(({ name }) => stageKey(run, name) === key);
    if (!file) continue;
    const name = runs.value.length > 1 ? key : file.name;
    const stageOf = { run, file: file.name };
    return { ...file, name, stageOf, summary: `a dump of ${run.name}`, isDatabase: false };
  }
}

function fileAt({ key, part }: FileRef): OpenFile | undefined {
  const file = shelvedFiles.value.get(key) ?? stageAt(key);
  if (!file || part === undefined) return file && { ...file, key };
  if (!file.isDatabase) return { ...file, key, part, pick: part };
  const workload = { name: `${file.name} #${part}`, workload: Number(part), summary: 'a workload' };
  return { ...file, ...workload, key, part, isDatabase: false };
}

const filesAt = (keys: readonly (string | undefined)[], picked: readonly (string | undefined)[]) =>
  present(keys.map((key, side) => (key === undefined ? key : fileAt({ key, part: picked[side] }))));

const files = computed(() => filesAt(fileKeys.value, parts.value));

/** One or two files, of which at least one is a database; or none. They outlast their workloads. */
export const databases = computed<readonly OpenFile[]>(() => filesAt(databaseKeys.value, []));

/** What the URL names and the page does not have, as after a reload. */
export const missing = computed(() => {
  const lostRuns = present(runKeys.value).filter((key) => !shelvedRuns.value.has(key));
  const lostFiles = present([...databaseKeys.value, ...fileKeys.value]).filter(
    (key) => !fileAt({ key }) && !lostRuns.some((run) => key.startsWith(`${run}/`)),
  );
  return [...new Set([...lostRuns, ...lostFiles])];
});

export const options = computed((): Options => {
  const usual = given.value.options;
  const set = SWITCH_KEYS.flatMap((name, i) =>
    switches.value[i] === undefined ? [] : [[name, switches.value[i] === '1'] as const],
  );
  const ignoreAttrs = attrs.value[0]?.split(',').filter(Boolean) ?? usual.ignoreAttrs;
  return { ...usual, ...Object.fromEntries(set), ignoreAttrs };
});

export const session = computed(() => ({
  ...given.value,
  files: files.value,
  options: options.value,
}));

export function setOption<Name extends keyof Options>(name: Name, value: Options[Name]): void {
  const spell = (of: Options[Name]) => (typeof of === 'boolean' ? String(Number(of)) : String(of));
  const isUsual = spell(value) === spell(given.value.options[name]);
  setParams({}, { scope: { [name]: isUsual ? undefined : spell(value) } });
}
