import {
  callGraphDot,
  detectRecursion,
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
    ...INPUT_FLAGS,
    ...OUTPUT_FLAGS,
  },

  async run(files, flags) {
    if (files.length !== 1) throw new UsageError(`expected one file, found ${files.length}`);
    if (flags.dot && flags.json) throw new UsageError("'--dot' and '--json' exclude each other");
    const module = await (await DumpReader.create(flags)).read(files[0]);
    const options = { all: flags.all };

    function namingTheFile<T>(analyze: () => T): T {
      try {
        return analyze();
      } catch (error) {
        throw new Error(`${displayName(files[0])}: ${describeError(error)}`, { cause: error });
      }
    }

    const groups = namingTheFile(() => recursionCycles(module, options));
    const note = flags.all ? undefined : namingTheFile(() => noteOnAll(module, groups));
    if (flags.dot || flags.json) {
      if (flags.json) await printJson(groups);
      else await printLines([namingTheFile(() => callGraphDot(module, options)).trimEnd()]);
      if (note !== undefined) printError(note);
    } else {
      const paint = painter(flags.color);
      const lines = groups.flatMap((group) => describeGroup(group, paint));
      if (groups.length === 0) lines.push(paint('green', 'no recursion'));
      if (note !== undefined) lines.push(escapeControls(note));
      await printLines(lines);
    }
    return groups.length > 0 ? ExitStatus.Different : ExitStatus.Success;
  },
});
