// `irlens passes RUN`.
import { formatDiff, internal, type PassStep, tracePasses } from 'irlens';
import { ExitStatus } from '../command.js';
import { compareOptions } from '../compare-flags.js';
import { runPayload } from '../explorer/folder-payload.js';
import { writeReport } from '../explorer/write-report.js';
import { jsonText } from '../json.js';
import { isOutputClosed, printJson, printLines } from '../output.js';
import { escapeControls, painter } from '../text.js';
import { layoutOf, type PassesFlags } from './flags.js';
import { functionLines, heading, rewriteLines, summary } from './lines.js';
import { showProgress, showStage } from './progress.js';
import { diffOfFunctions, narrowTrace, withoutOmissions } from './select.js';
import { hasGap, noDumpsIn, reportProblems } from './source.js';
import type { Source } from './types.js';

export async function traceOneRun(source: Source, flags: PassesFlags): Promise<ExitStatus> {
  const [options, layout] = [compareOptions(flags), layoutOf(flags)];
  const { files, load } = source;
  const whole = await tracePasses(files, load, { ...options, onProgress: showStage }).finally(() =>
    showProgress(''),
  );
  reportProblems(source, whole.unreadable, whole.warnings);
  if (whole.steps.length === 0) {
    if (whole.unreadable.length === 0) throw noDumpsIn(source);
    return ExitStatus.Trouble;
  }
  const trace = narrowTrace(whole, flags.function);
  if (flags.html !== undefined) await writeReport(flags.html, await runPayload([source], flags));

  const hasDiffs = (step: PassStep) => flags.function && !flags.stat && step.changes.length > 0;
  // Read again, since a later rename may be what shows that an early function is wanted.
  const dumps = new internal.WholeModules(source.stages, load, whole.parts);
  const viewOf = async (step: PassStep) =>
    diffOfFunctions(
      [(await dumps.load(step.base!)).value, (await dumps.load(step.file)).value],
      step.changes.flatMap(({ lhsName, rhsName }) => [lhsName ?? rhsName, rhsName ?? lhsName]),
      options,
    );

  if (flags.json) {
    const steps = [];
    for (const step of trace.steps) {
      // Through JSON at once, because a path keeps its whole dump alive.
      const text = hasDiffs(step) && jsonText((await viewOf(step)).diff);
      steps.push(text ? { ...step, diff: JSON.parse(text) as unknown } : step);
    }
    await printJson({ ...trace, steps });
  } else {
    const [paint, all] = [painter(flags.color), flags.all === true];
    const subject = flags.function?.join(' or ');
    const title = `${source.name}: ${summary(trace, all, subject)}`;
    await printLines([title, ...internal.notComparedLines(trace.notCompared)].map(escapeControls));
    for (const step of trace.steps) {
      if (isOutputClosed()) break;
      if (!all && !step.failed && step.base !== null && step.changes.length === 0) continue;
      const details = hasDiffs(step)
        ? formatDiff(withoutOmissions(await viewOf(step)), layout)
            .split('\n')
            .slice(1) // The heading stands for its summary.
            .map((line) => line && `  ${line}`)
        : [...rewriteLines(step, paint, all), ...functionLines(step, paint, all)];
      await printLines(['', heading(step, paint), ...details]);
    }
  }
  if (hasGap(trace.unreadable)) return ExitStatus.Trouble;
  const changed = trace.steps.some(({ changes }) => changes.length > 0);
  return changed ? ExitStatus.Different : ExitStatus.Success;
}
