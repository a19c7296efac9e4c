// `--function GLOB`: narrows modules to some of their functions.
import { fieldsOf, functions, internal, type Value, type Workload } from 'irlens';
import type { FlagSpecs } from './flags.js';
import { matchesGlob } from './glob.js';

export const FUNCTION_FLAGS = {
  function: {
    type: 'string',
    multiple: true,
    placeholder: 'GLOB',
    help: 'only the functions whose names match, with * and ?; may be repeated',
  },
} as const satisfies FlagSpecs;

/** The fields of a module that are no part of any function. */
const SETTINGS = ['attrs', 'global_infos'];

/** Throws for a glob that matches none of the names, which is probably misspelt. */
export function matchingNames(names: readonly string[], globs: readonly string[]): Set<string> {
  return new Set(
    globs.flatMap((glob) => {
      const matches = names.filter((name) => matchesGlob(glob, name));
      if (matches.length === 0) throw new Error(`no function matches '${glob}'`);
      return matches;
    }),
  );
}

/** In name order; all of them when there are no globs. */
export function matchingFunctions(module: Value, globs?: readonly string[]): Map<string, Value> {
  const all = functions(module);
  const names = globs ? matchingNames([...all.keys()], globs) : all.keys();
  return new Map([...names].sort().map((name) => [name, all.get(name) as Value]));
}

/**
 * Two modules that hold only the matching functions, and agree in all else. Each keeps its whole
 * index of GlobalVars, through which a comparison pairs them by name.
 */
export function narrowModules(lhs: Value, rhs: Value, globs?: readonly string[]): [Value, Value] {
  if (!globs) return [lhs, rhs];
  const names = matchingNames([...functions(lhs).keys(), ...functions(rhs).keys()], globs);
  const [left, right] = [lhs, rhs].map((module) => internal.withOnlyFunctions(module, names));
  const settings = fieldsOf(left)
    .filter(({ name }) => SETTINGS.includes(name) && name in right)
    .map(({ name, value }) => [name, value] as const);
  // A module that is a statement has its settings in its header, and must keep its text.
  const header = left.schema ? fieldsOf(left).findIndex(({ name }) => name === 'header') : -1;
  if (header < 0) return [left, right.with(Object.fromEntries(settings))];
  return [left, internal.withSlot(right, header, fieldsOf(left)[header].value)];
}

/** The same for every workload. It is done in place, so that each keeps its line number. */
export function narrowWorkloads(workloads: readonly Workload[], globs?: readonly string[]): void {
  if (!globs) return;
  const names = matchingNames(
    workloads.flatMap(({ module }) => [...functions(module).keys()]),
    globs,
  );
  for (const workload of workloads) {
    Object.assign(workload, { module: internal.withOnlyFunctions(workload.module, names) });
  }
}
