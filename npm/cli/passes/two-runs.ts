// `irlens passes GOOD BAD`.
import { compareTraces, formatDiff, type TraceComparison } from 'irlens';
import { ExitStatus } from '../command.js';
import { compareOptions } from '../compare-flags.js';
import { pairPayload } from '../explorer/folder-payload.js';
import { writeReport } from '../explorer/write-report.js';
import { matchesGlob } from '../glob.js';
import { printJson, printLines } from '../output.js';
import { escapeControls, painter } from '../text.js';
import { layoutOf, type PassesFlags } from './flags.js';
import { showProgress, showStage } from './progress.js';
import { diffOfFunctions, withoutOmissions } from './select.js';
import { hasGap, noDumpsIn, reportProblems } from './source.js';
import type { Source } from './types.js';
import { historyLines, verdictLines } from './two-runs-lines.js';

type Sources = readonly [left: Source, right: Source];

async function compare([left, right]: Sources, flags: PassesFlags): Promise<TraceComparison> {
  const unmatched = new Set(flags.function);
  const select = (name: string) => {
    const globs = flags.function!.filter((glob) => matchesGlob(glob, name));
    for (const glob of globs) unmatched.delete(glob);
    return globs.length > 0;
  };
  const result = await compareTraces(left, right, {
    ...compareOptions(flags),
    onProgress: showStage,
    select: flags.function && select,
  }).finally(() => showProgress(''));
  reportProblems(left, result.unreadable.left, result.warnings.left);
  reportProblems(right, result.unreadable.right, result.warnings.right);
  if (result.steps.length === 0) throw noDumpsIn({ name: `${left.name} or ${right.name}` });
  for (const glob of unmatched) throw new Error(`no function matches '${glob}'`);
  return result;
}

/** The diff at the divergence, without the differences there that are not blamed. */
async function explanationOf(result: TraceComparison, [left, right]: Sources, flags: PassesFlags) {
  const step = result.steps[result.step!];
  const blamed = result.lasting.filter(
    (other) => other.step === result.step && other.orderOnly === result.divergence!.orderOnly,
  );
  const values = [await left.load(step.left), await right.load(step.right)] as const;
  const names = blamed.flatMap<string | null>((each) =>
    each.names.length > 0 ? each.names : [null],
  );
  return diffOfFunctions(values, names, compareOptions(flags));
}

export async function compareTwoRuns(sources: Sources, flags: PassesFlags): Promise<ExitStatus> {
  const layout = layoutOf(flags);
  const result = await compare(sources, flags);
  const names = [sources[0].name, sources[1].name] as const;
  const shown = result.steps[result.step ?? result.steps.length - 1];
  const files = [shown.left, shown.right];
  const verdict = verdictLines(result, names, flags.function?.join(' or '));
  if (flags.html !== undefined) {
    const note = verdict.join(' ') + (result.divergence ? '' : ' These are their last dumps.');
    await writeReport(flags.html, await pairPayload(sources, files, note, flags));
  }

  const view = result.divergence && !flags.stat && (await explanationOf(result, sources, flags));
  if (flags.json) {
    await printJson(view ? { ...result, diff: view.diff, rewrites: view.rewrites } : result);
  } else {
    const paint = painter(flags.color);
    const [first, ...rest] = verdict.map(escapeControls);
    const paths = escapeControls(files.map((file, i) => sources[i].pathOf(file)).join(' and '));
    await printLines([
      paint('bold', first),
      ...rest,
      ...(result.divergence
        ? ['', view ? `${paths}: ${formatDiff(withoutOmissions(view), layout)}` : paths]
        : []),
      ...historyLines(result, names, paint, flags.all === true),
    ]);
  }
  if (result.divergence) return ExitStatus.Different;
  return Object.values(result.unreadable).some(hasGap) ? ExitStatus.Trouble : ExitStatus.Success;
}
