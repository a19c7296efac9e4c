// Times irlens beside TVM's native code. docs/benchmarks.md gives the method.
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { generateDump, readDump, RELEASE } from './dump.mjs';
import { measureEqual } from './sections/equal.mjs';
import { measureHash } from './sections/hash.mjs';
import { measureLoad } from './sections/load.mjs';
import { formatTable } from './table.mjs';

const SECTIONS = new Map([
  ['load', measureLoad],
  ['equal', measureEqual],
  ['hash', measureHash],
]);

const USAGE = `usage: npm run bench -- [DUMP] [--only ${[...SECTIONS.keys()].join('|')}] [--repetitions N]`;

function parseCommandLine() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { only: { type: 'string', multiple: true }, repetitions: { type: 'string' } },
  });
  const { only = [...SECTIONS.keys()] } = values;
  const repetitions = Number(values.repetitions ?? 7);
  const countIsValid = Number.isInteger(repetitions) && repetitions > 0;
  if (positionals.length > 1 || !countIsValid || !only.every((name) => SECTIONS.has(name))) {
    throw new Error(USAGE);
  }
  const sections = [...SECTIONS].filter(([name]) => only.includes(name));
  return { path: positionals.at(0), sections, repetitions };
}

function main() {
  const { path, sections, repetitions } = parseCommandLine();
  if (path === undefined) console.error(`Generating a dump with TVM ${RELEASE}`);
  const dump = path === undefined ? generateDump() : readDump(path);
  const rows = sections.flatMap(([name, measure]) => {
    console.error(`Timing ${name}`);
    return measure({ dump, repetitions });
  });

  const megabytes = (dump.bytes.length / 1e6).toFixed(1);
  const machine = `${cpus().at(0)?.model ?? process.arch}, ${availableParallelism()} cores`;
  console.log(`${dump.name}, ${megabytes} MB; medians of ${repetitions}`);
  console.log(`${machine}; Node ${process.versions.node}; TVM ${RELEASE}\n`);
  console.log(formatTable(rows));
}

try {
  main();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
