// `--function GLOB`: narrows modules to some of their functions.
import { functions, type Node, type Value } from 'irlens';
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

interface Module extends Node {
  readonly functions: ReadonlyMap<Node & { name_hint: string }, Value>;
  readonly attrs: Value;
  readonly global_infos: Value;
}

/** Throws for a glob that matches none of the names, which is probably misspelt. */
function matchingNames(names: readonly string[], globs: readonly string[]): Set<string> {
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
  const { attrs, global_infos } = lhs as Module;
  // A module that was read from text has only attrs.
  const rest = global_infos === undefined ? { attrs } : { attrs, global_infos };
  const narrowed = (module: Module): Module => {
    const kept = [...module.functions].filter(([global]) => names.has(global.name_hint));
    return module.with({ functions: new Map(kept), ...rest });
  };
  return [narrowed(lhs as Module), narrowed(rhs as Module)];
}
