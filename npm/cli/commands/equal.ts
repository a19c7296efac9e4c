import {
  commonForm,
  type CompareOptions,
  diff,
  firstMismatch,
  internal,
  isDatabase,
  type Layout,
  type Mismatch,
  type MismatchExcerpts,
  mismatchExcerpts,
  type Value,
  type Workload,
  type WorkloadPair,
} from 'irlens';
import { defineCommand, ExitStatus } from '../command.js';
import { compareOptions } from '../compare-flags.js';
import { printJson, printLines } from '../output.js';
import { comparePair, PAIR_FLAGS, pairName } from '../pair.js';
import { escapeControls, type Paint, painter, terminalWidth, wantsColor } from '../text.js';
import { WORKLOAD_FLAGS } from '../workload-flag.js';

interface Verdict {
  readonly equal: boolean;
  readonly approximate: boolean;
  readonly notCompared: readonly string[];
  readonly mismatch?: Mismatch | null;
  readonly excerpts?: MismatchExcerpts | null;
  /** For two databases. The mismatch is then within the first pair that differs. */
  readonly workloads?: readonly WorkloadPair[];
}

/** Without a layout there are no excerpts. */
function compareValues(lhs: Value, rhs: Value, options: CompareOptions, layout?: Layout) {
  const mismatch = firstMismatch(lhs, rhs, options);
  const excerpts = mismatch && layout ? mismatchExcerpts(lhs, rhs, options, layout) : null;
  return { equal: mismatch === null, mismatch, excerpts };
}

const firstUnequal = (pairs?: readonly WorkloadPair[]) =>
  pairs?.find(({ status }) => status !== 'same');

function compareDatabases(
  a: readonly Workload[],
  b: readonly Workload[],
  options: CompareOptions,
  layout?: Layout,
): Verdict {
  const { equal, approximate, notCompared = [], workloads } = diff(a, b, options);
  const first = firstUnequal(workloads);
  if (!first?.lhs || !first.rhs) return { equal, approximate, notCompared, workloads };
  const { lhs, rhs } = commonForm(a[first.lhs.index].module, b[first.rhs.index].module);
  return {
    ...compareValues(lhs, rhs, options, layout),
    equal,
    approximate,
    notCompared,
    workloads,
  };
}

export const command = defineCommand({
  operands: 'A B',
  description: [
    'Says whether two dumps are structurally equal, and where they first differ.',
    'Two MetaSchedule databases are equal if they hold the same workloads, in any order.',
    'The status is 0 if they are equal, 1 if they differ, and 2 on trouble.',
  ],
  flags: { ...WORKLOAD_FLAGS, ...PAIR_FLAGS },

  async run(files, flags) {
    const options = compareOptions(flags);
    const width = Math.max((terminalWidth() ?? 100) - MARGIN, 0);
    const layout = flags.json ? undefined : { color: wantsColor(flags.color), width };
    const verdict = await comparePair(
      files,
      flags,
      (lhs, rhs, { approximate, notCompared }): Verdict =>
        isDatabase(lhs) && isDatabase(rhs)
          ? compareDatabases(lhs, rhs, options, layout)
          : { approximate, notCompared, ...compareValues(lhs, rhs, options, layout) },
    );
    const { equal, approximate, notCompared, mismatch, workloads } = verdict;

    const pair = escapeControls(pairName(files));
    const paint = painter(flags.color);
    const caveat = approximate ? ' (approximate)' : '';
    const omissions = internal.notComparedLines(notCompared);
    if (flags.json)
      await printJson({
        equal,
        ...(approximate && { approximate, notCompared }),
        workload: firstUnequal(workloads),
        ...mismatch,
      });
    else if (equal)
      await printLines([
        `${pair} ${paint('green', 'are structurally equal')}${caveat}`,
        ...omissions,
      ]);
    else
      await printLines([
        `${pair} ${paint('red', 'differ')}${caveat}`,
        ...report(verdict, paint),
        ...omissions,
      ]);
    return equal ? ExitStatus.Success : ExitStatus.Different;
  },
});

const MARGIN = '  function:  '.length;

type Row = [label: string, text: string];

function workloadRows(pairs: readonly WorkloadPair[] = []): Row[] {
  const first = firstUnequal(pairs);
  if (!first) return [];
  const { status, lhs, rhs } = first;
  const description = escapeControls((lhs ?? rhs)!.description);
  return [
    ['in all:', internal.workloadTally(pairs)],
    [`${status}:`, `${internal.workloadName(lhs, rhs)}  ${description}`],
  ];
}

function mismatchRows(mismatch: Mismatch, excerpts?: MismatchExcerpts | null): Row[] {
  const rows: Row[] = [];
  if (mismatch.function !== null) rows.push(['function:', escapeControls(mismatch.function)]);
  const [left, right] = [mismatch.lhs, mismatch.rhs].map((path) =>
    path.line === undefined
      ? escapeControls(path.toShortString())
      : `line ${path.line}, column ${path.column ?? 1}`,
  );
  if (left === right) rows.push(['at:', left]);
  else rows.push(['left at:', left], ['right at:', right]);
  rows.push(['reason:', escapeControls(mismatch.reason)]);
  if (excerpts?.hidden) rows.push(['hidden:', 'TVMScript does not show this difference']);
  if (excerpts) rows.push(['left:', excerpts.lhs], ['right:', excerpts.rhs]);
  return rows;
}

function report({ mismatch, excerpts, workloads }: Verdict, paint: Paint): string[] {
  const rows = [...workloadRows(workloads), ...(mismatch ? mismatchRows(mismatch, excerpts) : [])];
  return rows.map(([label, text]) => {
    const gap = ' '.repeat(MARGIN - 2 - label.length);
    return `  ${paint('bold', label)}${gap}${text.replaceAll('\n', `\n${' '.repeat(MARGIN)}`)}`;
  });
}
