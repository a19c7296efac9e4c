// Times irlens beside TVM and JavaScript libraries. docs/benchmarks.md gives the method.
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { generateDump, readDump, RELEASE } from './dump.mjs';
import { measureDiff } from './sections/diff.mjs';
import { measureEqual } from './sections/equal.mjs';
import { measureExplorer } from './sections/explorer.mjs';
import { measureHash } from './sections/hash.mjs';
import { measureLoad } from './sections/load.mjs';
import { recursionTable } from './sections/recursion.mjs';
import { measurePrint } from './sections/print.mjs';
import { measureText } from './sections/text.mjs';
import { measureTree, TREE_NODES } from './sections/tree.mjs';
import { formatTable } from './table.mjs';

const DUMP_SECTIONS = new Map([
  ['load', measureLoad],
  ['equal', measureEqual],
  ['hash', measureHash],
  ['print', measurePrint],
  ['text', measureText],
]);
const SECTION_NAMES = [...DUMP_SECTIONS.keys(), 'diff', 'explorer', 'tree', 'recursion'];

const USAGE = `usage: npm run bench -- [DUMP] [--only ${SECTION_NAMES.join('|')}] [--repetitions N]`;

function parseCommandLine() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { only: { type: 'string', multiple: true }, repetitions: { type: 'string' } },
  });
  const { only = SECTION_NAMES } = values;
  const repetitions = Number(values.repetitions ?? 7);
  const countIsValid = Number.isInteger(repetitions) && repetitions > 0;
  if (
    positionals.length > 1 ||
    !countIsValid ||
    !only.every((name) => SECTION_NAMES.includes(name))
  ) {
    throw new Error(USAGE);
  }
  return { path: positionals.at(0), only, repetitions };
}

/** @param {ReturnType<typeof parseCommandLine>} commandLine */
async function reportDump({ path, only, repetitions }) {
  const sections = [...DUMP_SECTIONS].filter(([name]) => only.includes(name));
  if (sections.length === 0 && !only.includes('diff') && !only.includes('explorer')) return;
  if (path === undefined) console.error(`Generating a dump with TVM ${RELEASE}`);
  const dump = path === undefined ? generateDump() : readDump(path);
  const rows = sections.flatMap(([name, measure]) => {
    console.error(`Timing ${name}`);
    return measure({ dump, repetitions });
  });

  const megabytes = (dump.bytes.length / 1e6).toFixed(1);
  console.log(`\n${dump.name}, ${megabytes} MB; TVM ${RELEASE}\n`);
  if (rows.length > 0) console.log(formatTable('TVM', rows));
  if (only.includes('diff')) {
    console.error('Timing diff');
    console.log(`\n${formatTable('loading both', measureDiff({ dump, repetitions }))}`);
  }
  if (only.includes('explorer')) {
    console.error('Timing explorer');
    console.log(`\n${formatTable('CLI', await measureExplorer({ dump, repetitions }))}`);
  }
}

/** @param {ReturnType<typeof parseCommandLine>} commandLine */
function reportTree({ only, repetitions }) {
  if (!only.includes('tree')) return;
  console.error('Timing tree');
  const rows = measureTree({ repetitions });
  console.log(`\nA tree of ${TREE_NODES.toLocaleString('en')} nodes\n`);
  console.log(formatTable('other', rows));
}

/** @param {ReturnType<typeof parseCommandLine>} commandLine */
function reportRecursion({ only, repetitions }) {
  if (!only.includes('recursion')) return;
  console.error('Timing recursion');
  console.log(`\n${recursionTable({ repetitions })}`);
}

async function main() {
  const commandLine = parseCommandLine();
  const machine = `${cpus().at(0)?.model ?? process.arch}, ${availableParallelism()} cores`;
  console.log(`${machine}; Node ${process.versions.node}; medians of ${commandLine.repetitions}`);
  await reportDump(commandLine);
  reportTree(commandLine);
  reportRecursion(commandLine);
}

try {
  await main();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
