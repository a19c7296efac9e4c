// Narrows a trace, and its diffs, to some functions.
import type { DiffView, PassStep, PassTrace } from 'irlens';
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
    const rewrites = step.rewrites.filter(({ functions }) =>
      functions.some((name) => names.has(name)),
    );
    return { ...step, changes, rewrites };
  });
  return { ...trace, steps, functions: [...chosen].map((history) => trace.functions[history]) };
}

/** The part of the diff of a step's two files that the step lists. */
export function narrowView(view: DiffView, step: PassStep): DiffView {
  // By one name: a function copied into a module of its own is listed as added, and paired here.
  const [left, right] = [new Set<string | null>(), new Set<string | null>()];
  for (const { kind, lhsName, rhsName } of step.changes) {
    if (kind === 'removed') left.add(lhsName);
    else right.add(rhsName);
  }
  const functions = view.functions.filter(({ lhsName, rhsName }) =>
    rhsName === null && lhsName !== null ? left.has(lhsName) : right.has(rhsName),
  );
  const changes = functions.flatMap((pair) => pair.changes.map(({ change }) => change));
  const names = new Set(changes.map((change) => change.function));
  const coarse = view.diff.coarse.filter((region) => names.has(region.function));
  return { ...view, functions, diff: { ...view.diff, changes, coarse } };
}
