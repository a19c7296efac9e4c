// What two dumps, one of each run, say about each function.
import type { CompareOptions } from '../../../codec/options.js';
import { IrlensError } from '../../../base/errors.js';
import { type CommonForm, commonForm } from '../../diff/common-form.js';
import { Comparison } from '../../diff/core.js';
import { CHANGE_KINDS } from '../../diff/diff.js';
import { callGraph } from '../../recursion/analyses.js';
import type { Dump } from '../run.js';
import type { Fate, Key, Observation } from './episodes.js';

export type DumpPair = readonly [left: Dump, right: Dump];

/** What made a pair of dumps. An outer pass is one that ran the pass of the step before. */
export type Cause = 'pass' | 'outer pass' | 'between passes';

/** The paired functions and their changes. Nothing is printed, which is most of a diff's cost. */
function match(a: Dump, b: Dump, options: CompareOptions) {
  const form = commonForm(a.value, b.value);
  return { form, ...new Comparison(form.lhs, form.rhs, options).changes() };
}

/** The functions of `dump` that call one of `names`. */
function callersOf(names: ReadonlySet<string>, dump: Dump): string[] {
  try {
    return callGraph(dump.value).edges.flatMap(({ from, to }) => (names.has(to) ? [from] : []));
  } catch (error) {
    if (!(error instanceof IrlensError)) throw error;
    return [...dump.names]; // Unknown, so that no difference is written off.
  }
}

/** The fates of the functions of `earlier` that `later`, of the same run, does not have. */
function fatesIn(earlier: Dump, later: Dump, cause: Cause, options: CompareOptions) {
  const gone = [...earlier.names].filter((name) => !later.names.has(name));
  const fates = new Map<string, Fate>(gone.map((name) => [name, 'set aside']));
  if (cause === 'between passes') return fates;
  // A pass drops what nothing calls. If it seems to drop a caller of what stays, or the whole
  // module, then the compiler has turned to a part of its work.
  const isTurn = gone.length === earlier.names.size && cause !== 'outer pass';
  const callers = new Set(isTurn ? gone : callersOf(later.names, earlier));
  for (const name of gone) if (!callers.has(name)) fates.set(name, 'removed');
  if (isTurn && later.names.size !== earlier.names.size) return fates;
  for (const { lhsName, rhsName } of match(earlier, later, options).functions) {
    if (lhsName === undefined || rhsName === undefined || !fates.has(lhsName)) continue;
    fates.set(lhsName, { renamedTo: rhsName });
  }
  return fates;
}

export function observe(
  dumps: DumpPair,
  earlier: DumpPair | undefined,
  cause: Cause,
  options: CompareOptions,
): Observation & { form: CommonForm } {
  const { form, functions, changes } = match(...dumps, options);
  const differences = new Map<Key, { orderOnly: boolean }>();
  for (const change of changes) {
    const { lhsName, rhsName } = functions[change.function];
    // Under each name, since which two functions pair up can change from step to step.
    for (const key of [lhsName ?? rhsName ?? null, rhsName ?? lhsName ?? null]) {
      const orderOnly =
        CHANGE_KINDS[change.kind] === 'moved' && differences.get(key)?.orderOnly !== false;
      differences.set(key, { orderOnly });
    }
  }
  const fates: Map<string, Fate>[] = [];
  return {
    differences,
    names: new Set(dumps.flatMap(({ names }) => [...names])),
    form,
    fateOf(name) {
      const side = earlier![0].names.has(name) ? 0 : 1;
      fates[side] ??= fatesIn(earlier![side], dumps[side], cause, options);
      return fates[side].get(name) ?? 'set aside';
    },
  };
}
