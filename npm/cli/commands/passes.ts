import { join } from 'node:path';
import { diffView, formatDiff, type PassStep, type PassTrace, tracePasses } from 'irlens';
import { defineCommand, ExitStatus } from '../command.js';
import { compareOptions } from '../compare-flags.js';
import { UsageError } from '../errors.js';
import { folderPayload } from '../explorer/folder-payload.js';
import { checkReportPath, HTML_FLAGS, writeReport } from '../explorer/html-flag.js';
import { countOf } from '../flags.js';
import { DumpReader } from '../input.js';
import { jsonText } from '../json.js';
import { CONTEXT_FLAGS, isOutputClosed, printError, printJson, printLines } from '../output.js';
import { PAIR_FLAGS } from '../pair.js';
import { listFolder, noDumpsIn } from '../passes/folder.js';
import { functionLines, heading, rewriteLines, summary } from '../passes/lines.js';
import { showProgress } from '../passes/progress.js';
import { narrowTrace, narrowView } from '../passes/select.js';
import { escapeControls, painter, terminalWidth, wantsColor } from '../text.js';

export const command = defineCommand({
  operands: 'DIR',
  description: [
    'Compares each dump in a folder with the one before, and lists what each pass changed.',
    "With --function it shows that function's diffs, under every name it has had.",
    'The status is 0 if no pass changed anything, 1 if one did, and 2 on trouble.',
  ],
  flags: {
    all: {
      type: 'boolean',
      help: 'list the passes that changed nothing, and every rewrite and function',
    },
    stat: { type: 'boolean', help: 'with --function, leave out the diffs' },
    ...CONTEXT_FLAGS,
    'max-changes': { type: 'string', placeholder: 'N', help: 'show N changes for each pass' },
    ...HTML_FLAGS,
    ...PAIR_FLAGS,
  },
  async run(operands, flags) {
    if (operands.length !== 1)
      throw new UsageError(`expected one folder, found ${operands.length}`);
    const [folder] = operands;
    const options = compareOptions(flags);
    const layout = {
      color: wantsColor(flags.color),
      width: terminalWidth(),
      context: countOf('context', flags.context),
      maxChanges: countOf('max-changes', flags['max-changes']),
    };
    const files = listFolder(folder);
    if (flags.html !== undefined) {
      const inputs = files.filter((file) => !file.endsWith('.html'));
      checkReportPath(flags.html, [...inputs.map((file) => join(folder, file)), flags.schema]);
    }
    const reader = await DumpReader.create(flags);
    const read = (file: string) => reader.read(join(folder, file));

    const whole = await tracePasses(files, read, {
      ...options,
      onProgress: ({ file, done, total }) => showProgress(`[${done + 1}/${total}] ${file}`),
    }).finally(() => showProgress(''));
    reportUnreadable(folder, whole);
    if (whole.steps.length === 0) {
      if (whole.unreadable.length === 0) throw noDumpsIn(folder);
      return ExitStatus.Trouble;
    }
    const trace = narrowTrace(whole, flags.function);
    if (flags.html !== undefined) writeReport(flags.html, await folderPayload(folder, flags));

    const hasDiffs = (step: PassStep) => flags.function && !flags.stat && step.changes.length > 0;
    // Read again, since a later rename may be what shows that an early function is wanted.
    const viewOf = async (step: PassStep) =>
      narrowView(diffView(await read(step.base!), await read(step.file), options), step);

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
      await printLines([escapeControls(`${folder}: ${summary(trace, all, subject)}`)]);
      for (const step of trace.steps) {
        if (isOutputClosed()) break;
        if (!all && step.base !== null && step.changes.length === 0) continue;
        const details = hasDiffs(step)
          ? formatDiff(await viewOf(step), layout)
              .split('\n')
              .slice(1) // The heading stands for its summary.

              .map((line) => line && `  ${line}`)
          : [...rewriteLines(step, paint, all), ...functionLines(step, paint, all)];
        await printLines(['', heading(step, paint), ...details]);
      }
    }
    if (trace.unreadable.some(({ replacement }) => replacement === null)) return ExitStatus.Trouble;
    const changed = trace.steps.some(({ changes }) => changes.length > 0);
    return changed ? ExitStatus.Different : ExitStatus.Success;
  },
});

function reportUnreadable(folder: string, { unreadable }: PassTrace): void {
  const lines = unreadable.map(({ file, message, replacement }) => {
    const path = join(folder, file);
    const text = message.startsWith(path) ? message : `${path}: ${message}`;
    return replacement === null ? text : `${text} (read ${replacement} instead)`;
  });
  for (const line of lines) printError(line);
}
