// Narrows a trace, and its diffs, to some functions.
import {
  commonForm,
  type CompareOptions,
  diffView,
  type DiffView,
  functions,
  type PassTrace,
  type Value,
} from 'irlens';
import { narrowModules } from '../function-flag.js';
import { matchesGlob } from '../glob.js';

/** Keeps the functions that ever had a matching name. */
export function narrowTrace(trace: PassTrace, globs?: readonly string[]): PassTrace {
  if (!globs) return trace;
  const chosen = new Set(
    globs.flatMap((glob) => {
      const matches = [...trace.functions.keys()].filter((history) =>
        trace.functions[history].names.some((name) => matchesGlob(glob, name)),
      );
      if (matches.length === 0) throw new Error(`no function matches '${glob}'`);
      return matches;
    }),
  );
  const places = new Map([...chosen].map((history, place) => [history, place]));
  const steps = trace.steps.map((step) => {
    const changes = step.changes
      .filter(({ history }) => chosen.has(history))
      .map((change) => ({ ...change, history: places.get(change.history)! }));
    const names = new Set(changes.map(({ lhsName, rhsName }) => lhsName ?? rhsName));
    const rewrites = step.rewrites.filter((rewrite) =>
      rewrite.functions.some((name) => names.has(name)),
    );
    return { ...step, changes, rewrites };
  });
  return { ...trace, steps, functions: [...chosen].map((history) => trace.functions[history]) };
}

/** The diff of just these functions, or of everything if null stands for what lies outside them. */
export function diffOfFunctions(
  values: readonly [Value, Value],
  names: readonly (string | null)[],
  options: CompareOptions,
) {
  if (names.includes(null)) return diffView(...values, options);
  const { lhs, rhs } = commonForm(...values);
  const present = [lhs, rhs].flatMap((side) => [...functions(side).keys()]);
  const wanted = new Set(names);
  return diffView(
    ...narrowModules(
      lhs,
      rhs,
      present.filter((name) => wanted.has(name)),
    ),
    options,
  );
}

/** For a diff under a heading that has already said what was not compared. */
export function withoutOmissions(view: DiffView): DiffView {
  return { ...view, diff: { ...view.diff, notCompared: [] } };
}
