// Reading MLIR text, beside the parser of the real mlir-opt.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { diff, diffView, formatDiff, load } from 'irlens';
import { mlirOpt } from '../../scripts/lib/mlir-opt.mjs';
import { distDir, root } from '../../scripts/lib/paths.mjs';
import { median, timeCall, timeCommand } from '../measure.mjs';
import { formatTable } from '../table.mjs';

const EDITS = 5;
const LAYERS = 4000;
const PARSE_ONLY = [
  '--allow-unregistered-dialect',
  '--mlir-disable-threading',
  '--mlir-very-unsafe-disable-verifier-on-parsing',
];

/** One long function, as a framework traces it. Its dialect is one that mlir-opt knows. */
function generatedModule() {
  const lines = ['func.func @main(%0: tensor<8x64xf32>, %w: tensor<64x64xf32>) {'];
  for (let layer = 0, n = 0; layer < LAYERS; layer++) {
    const [row, all] = ['tensor<8xf32>', 'tensor<8x64xf32>'];
    for (const name of ['arith.addf', 'arith.mulf', 'arith.subf', 'arith.divf', 'math.powf']) {
      lines.push(
        `  %c${n} = arith.constant dense<${layer % 97}.000000e+00> : ${all}`,
        `  %r${n} = tensor.extract_slice %${n}[0, ${layer % 64}] [8, 1] [1, 1] : ${all} to ${row}`,
        `  %b${n} = linalg.broadcast ins(%r${n} : ${row}) outs(%c${n} : ${all}) dimensions = [1]`,
        `  %${n + 1} = ${name} %${n}, %b${n} : ${all}`,
      );
      n++;
    }
  }
  return [...lines, '  return', '}', ''].join('\n');
}

/**
 * Swaps the operands of five operations, evenly spread.
 * @param {string} text
 */
function edited(text) {
  const pairs = [...text.matchAll(/(?<== "?[\w.]+(?: |"\())(%\w+), (?!\1\b)(%\w+)(?=\)? :)/g)];
  for (let i = 0; i < EDITS; i++) {
    const { 0: whole, 1: a, 2: b, index } = pairs[Math.floor(((i + 0.5) * pairs.length) / EDITS)];
    text = `${text.slice(0, index)}${b}, ${a}${text.slice(index + whole.length)}`;
  }
  return text;
}

/**
 * The time of its parser, as it reports it.
 * @param {string} file
 * @param {number} repetitions
 */
function timeParser(file, repetitions) {
  const samples = Array.from({ length: repetitions }, () => {
    const flags = [...PARSE_ONLY, '--mlir-timing', '-o', '/dev/null'];
    const { stderr, status } = spawnSync(mlirOpt(), [file, ...flags], { encoding: 'utf8' });
    const seconds = /([\d.]+) \( *[\d.]+%\) +Parser/.exec(stderr)?.[1];
    if (status !== 0 || seconds === undefined) {
      throw new Error(`mlir-opt cannot read it; print it in generic form\n${stderr.slice(0, 300)}`);
    }
    return 1000 * Number(seconds);
  });
  return { milliseconds: median(samples), result: null };
}

/**
 * @param {string} folder
 * @param {Buffer} bytes
 */
function peakMemory(folder, bytes) {
  // mlir-opt cannot be told to stop after parsing, but a last stray bracket stops it there.
  const [whole, cut] = ['module.mlir', 'cut.mlir'].map((name) => join(folder, name));
  writeFileSync(cut, Buffer.concat([bytes, Buffer.from('\n]\n')]));
  const quiet = ['sh', '-c', 'exec "$@" 2>/dev/null', 'sh'];
  const script = 'require(process.argv[1]).load(fs.readFileSync(process.argv[2]))';
  const [theirs, ours] = [
    [...quiet, mlirOpt(), cut, ...PARSE_ONLY],
    [process.execPath, '-e', script, join(distDir, 'node.cjs'), whole],
  ].map((command) => timeCommand(3, command));
  if (ours.result !== 0) throw new Error(`cannot load the package from ${root}`);
  const megabytes = [ours, theirs].map(({ peakBytes }) => (peakBytes / 1e6).toFixed(0));
  return `peak memory of the whole process ${megabytes[0]} MB; mlir-opt's ${megabytes[1]} MB.`;
}

/** @param {{repetitions: number, mlir?: string}} inputs */
export function mlirTable({ repetitions, mlir }) {
  let bytes = mlir === undefined ? Buffer.from(generatedModule()) : readFileSync(mlir);
  if (mlir?.endsWith('.gz')) bytes = gunzipSync(bytes);
  const other = Buffer.from(edited(String(bytes)));
  const folder = mkdtempSync(join(tmpdir(), 'irlens-bench-'));
  try {
    const file = join(folder, 'module.mlir');
    writeFileSync(file, bytes);
    const loading = {
      operation: 'load',
      baseline: timeParser(file, repetitions),
      irlens: timeCall({ repetitions }, () => () => load(bytes).typeKey),
      note: peakMemory(folder, bytes),
    };
    const both = timeCall({ repetitions }, () => () => [load(bytes), load(other)].length);
    /** @type {(operation: string, compare: (a: import('irlens').Value, b: import('irlens').Value) => unknown) => import('../measure.mjs').Row} */
    const row = (operation, compare) => {
      const irlens = timeCall({ repetitions }, () => {
        const [a, b] = [load(bytes), load(other)];
        return () => compare(a, b);
      });
      return { operation, baseline: both, irlens };
    };
    const rows = [
      row('diff, five edits', (a, b) => diff(a, b).changes.length),
      row('the same, printed', (a, b) => formatDiff(diffView(a, b))),
    ];
    if (rows[0].irlens.result !== EDITS) throw new Error('the diff does not have five changes');
    return [
      `${mlir === undefined ? 'A generated module' : basename(mlir)}, ${(bytes.length / 1e6).toFixed(1)} MB`,
      formatTable(basename(mlirOpt()), [loading]),
      formatTable('loading both', rows),
    ].join('\n\n');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
