// Times irlens beside TVM and JavaScript libraries. docs/internals/benchmarks.md gives the method.
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { generateDump, readDump, RELEASE } from './dump.mjs';
import { measureCommand } from './sections/command.mjs';
import { measureDiff } from './sections/diff.mjs';
import { measureEqual } from './sections/equal.mjs';
import { measureExplorer } from './sections/explorer.mjs';
import { growthTable } from './sections/growth.mjs';
import { measureHash } from './sections/hash.mjs';
import { internTable } from './sections/intern.mjs';
import { measureLoad } from './sections/load.mjs';
import { memoryTable } from './sections/memory.mjs';
import { mlirTable } from './sections/mlir.mjs';
import { packageTable } from './sections/package.mjs';
import { measurePasses } from './sections/passes.mjs';
import { recursionTable } from './sections/recursion.mjs';
import { measurePrint } from './sections/print.mjs';
import { scaleTable } from './sections/scale.mjs';
import { measureText } from './sections/text.mjs';
import { measureTree, TREE_NODES } from './sections/tree.mjs';
import { measureWeights } from './sections/weights.mjs';
import { formatTable } from './table.mjs';

const CORE_SECTIONS = Object.entries({
  load: measureLoad,
  equal: measureEqual,
  hash: measureHash,
  command: measureCommand,
});
/** What is timed against TVM on each kind of dump. */
const AGAINST_TVM = {
  large: [...CORE_SECTIONS, ...Object.entries({ print: measurePrint, text: measureText })],
  small: CORE_SECTIONS,
  weights: Object.entries({ weights: measureWeights }),
};
const KINDS = /** @type {(keyof typeof AGAINST_TVM)[]} */ (Object.keys(AGAINST_TVM));

/** @typedef {{dump: () => import('./dump.mjs').Dump, repetitions: number, mlir?: string}} Inputs */

/** @param {Inputs} inputs */
const workloadOf = ({ dump, repetitions }) => ({ dump: dump(), repetitions });

/**
 * The sections with tables of their own. Those that take a dump get the large one.
 * @type {Record<string, (inputs: Inputs) => string | Promise<string>>}
 */
const TABLES = {
  diff: (inputs) => formatTable('loading both', measureDiff(workloadOf(inputs))),
  explorer: async (inputs) => formatTable('CLI', await measureExplorer(workloadOf(inputs))),
  passes: (inputs) => formatTable('one run', measurePasses(inputs)),
  scale: (inputs) => scaleTable(workloadOf(inputs)),
  growth: growthTable,
  memory: memoryTable,
  mlir: mlirTable,
  package: packageTable,
  tree: (inputs) =>
    `A tree of ${TREE_NODES.toLocaleString('en')} nodes\n\n${formatTable('other', measureTree(inputs))}`,
  intern: internTable,
  recursion: recursionTable,
};

const SECTION_NAMES = [
  ...[...AGAINST_TVM.large, ...AGAINST_TVM.weights].map(([name]) => name),
  ...Object.keys(TABLES),
];
const USAGE =
  'usage: npm run bench -- [DUMP] [--small DUMP] [--weights DUMP] [--mlir FILE] ' +
  '[--repetitions N] ' +
  `[--only ${SECTION_NAMES.join('|')}]`;

function parseCommandLine() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      mlir: { type: 'string' },
      only: { type: 'string', multiple: true },
      repetitions: { type: 'string' },
      small: { type: 'string' },
      weights: { type: 'string' },
    },
  });
  const { only = SECTION_NAMES, small, weights, mlir } = values;
  const repetitions = Number(values.repetitions ?? 7);
  const countIsValid = Number.isInteger(repetitions) && repetitions > 0;
  if (
    positionals.length > 1 ||
    !countIsValid ||
    !only.every((name) => SECTION_NAMES.includes(name))
  ) {
    throw new Error(USAGE);
  }
  return { paths: { large: positionals.at(0), small, weights, mlir }, only, repetitions };
}

/**
 * Reads or generates the dump when a section first needs it.
 * @param {keyof typeof AGAINST_TVM} kind
 * @param {string | undefined} path
 */
function lazyDump(kind, path) {
  /** @type {import('./dump.mjs').Dump | undefined} */
  let dump;
  return () => (dump ??= path === undefined ? generateDump(kind) : readDump(path));
}

async function main() {
  const { paths, only, repetitions } = parseCommandLine();
  const machine = `${cpus().at(0)?.model ?? process.arch}, ${availableParallelism()} cores`;
  console.log(`${machine}; Node ${process.versions.node}; medians of ${repetitions}`);
  const large = lazyDump('large', paths.large);
  for (const kind of KINDS) {
    const sections = AGAINST_TVM[kind].filter(([name]) => only.includes(name));
    if (sections.length === 0) continue;
    const dump = (kind === 'large' ? large : lazyDump(kind, paths[kind]))();
    const rows = sections.flatMap(([name, measure]) => {
      console.error(`Timing ${name}`);
      return measure({ dump, repetitions });
    });
    const megabytes = (dump.bytes.length / 1e6).toFixed(1);
    console.log(`\n${dump.name}, ${megabytes} MB; TVM ${RELEASE}\n\n${formatTable('TVM', rows)}`);
  }
  for (const [name, table] of Object.entries(TABLES)) {
    if (!only.includes(name)) continue;
    console.error(`Timing ${name}`);
    console.log(`\n${await table({ dump: large, repetitions, mlir: paths.mlir })}`);
  }
}

try {
  await main();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
