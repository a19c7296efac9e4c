import {
  callGraphDot,
  detectRecursion,
  internal,
  IrlensError,
  recursionCycles,
  type RecursionGroup,
  type Value,
} from 'irlens';
import { defineCommand, ExitStatus } from '../command.js';
import { describeError, UsageError } from '../errors.js';
import { displayName, DumpReader, INPUT_FLAGS } from '../input.js';
import { OUTPUT_FLAGS, printError, printJson, printLines } from '../output.js';
import { escapeControls, type Paint, painter } from '../text.js';
import { pickWorkloads, type Subject, subjectsOf, WORKLOAD_FLAGS } from '../workload-flag.js';

function describeGroup({ functions, cycle, shortest }: RecursionGroup, paint: Paint): string[] {
  const route = [cycle[0].from, ...cycle.map(({ to }) => to)].join(' -> ');
  const details = [
    `  cycle: ${route}${shortest ? '' : ' (there may be a shorter one)'}`,
    ...cycle.map(({ from, to, kind, path }) => {
      const verb = kind === 'call' ? 'calls' : 'refers to';
      return `    ${from} ${verb} ${to} at ${path.line === undefined ? path.toShortString() : `line ${path.line}, column ${path.column ?? 1}`}`;
    }),
  ];
  const heading = escapeControls(`group: ${functions.join(', ')}`);
  return [paint('bold', heading), ...details.map(escapeControls)];
}

/** What `--all` would add to `groups`, if anything. */
function noteOnAll(module: Value, groups: readonly RecursionGroup[]): string | undefined {
  const known = new Set(groups.map(({ functions }) => JSON.stringify(functions)));
  try {
    const { length } = detectRecursion(module, { all: true }).filter(
      (group) => !known.has(JSON.stringify(group)),
    );
    if (length === 0) return undefined;
    const count = length === 1 ? '1 group' : `${length} groups`;
    return `note: --all shows ${count} with PrimFuncs or local functions, which TVM leaves out`;
  } catch (error) {
    // A fault in a PrimFunc does not change TVM's answer.
    if (!(error instanceof IrlensError) || error.code !== 'undefined-function') throw error;
    return `note: ${error.message}`;
  }
}

export const command = defineCommand({
  operands: 'FILE',
  description: [
    "Lists a module's groups of recursive functions, each with a shortest cycle and its call sites.",
    'The exit status is 1 if there are any.',
  ],
  flags: {
    all: { type: 'boolean', help: 'include PrimFuncs and local functions, which TVM leaves out' },
    dot: { type: 'boolean', help: 'print the call graph for Graphviz' },
    ...WORKLOAD_FLAGS,
    ...INPUT_FLAGS,
    ...OUTPUT_FLAGS,
  },

  async run(files, flags) {
    if (files.length !== 1) throw new UsageError(`expected one file, found ${files.length}`);
    if (flags.dot && flags.json) throw new UsageError("'--dot' and '--json' exclude each other");
    const read = await (await DumpReader.create(flags)).read(files[0]);
    const [whole] = pickWorkloads(files, [read], flags);
    const options = { all: flags.all };

    function analyze({ value, label }: Subject) {
      const place = label ? `${internal.workloadName(label)}: ` : '';
      try {
        const groups = recursionCycles(value, options);
        const note = flags.all ? undefined : noteOnAll(value, groups);
        const dot = flags.dot ? callGraphDot(value, options).trimEnd() : '';
        return { label, groups, notes: note === undefined ? [] : [place + note], dot };
      } catch (error) {
        const message = `${displayName(files[0])}: ${place}${describeError(error)}`;
        throw new Error(message, { cause: error });
      }
    }

    const results = subjectsOf(whole).map(analyze);
    const all = results.flatMap(({ label, groups }) =>
      groups.map((group) => ({ workload: label?.index, ...group })),
    );
    const notes = results.flatMap((result) => result.notes);
    if (flags.dot || flags.json) {
      await (flags.json ? printJson(all) : printLines(results.map(({ dot }) => dot)));
      notes.forEach(printError);
    } else {
      const paint = painter(flags.color);
      const lines = results.flatMap(({ label, groups }) => [
        ...(label && groups.length > 0 ? [`${internal.workloadName(label)}:`] : []),
        ...groups.flatMap((group) => describeGroup(group, paint)),
      ]);
      if (all.length === 0) lines.push(paint('green', 'no recursion'));
      await printLines([...lines, ...notes.map(escapeControls)]);
    }
    return all.length > 0 ? ExitStatus.Different : ExitStatus.Success;
  },
});
