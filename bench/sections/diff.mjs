import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { diff, diffView, formatDiff, load, save, structuralMap } from 'irlens';
import { distDir, root } from '../../scripts/lib/paths.mjs';
import { runWithTvm } from '../../scripts/tvm-env.mjs';
import { RELEASE } from '../dump.mjs';
import { timeCall, timeCommand } from '../measure.mjs';

const EDITS = 5;

/**
 * The module with other extents in the loops of some kernels: the first loop, or every one.
 * @param {Uint8Array} bytes
 * @param {'few' | 'all'} extent
 */
export function editedDump(bytes, extent) {
  const module = load(bytes);
  const edited = [...module.functions].flatMap(([global, body]) => {
    let left = extent === 'all' ? Infinity : 1;
    /** @param {import('irlens').Loaded} loop */
    const lengthen = (loop) =>
      loop.extent.typeKey === 'ir.IntImm' && left-- > 0
        ? loop.with({ extent: loop.extent.with({ value: loop.extent.value + 1 }) })
        : loop;
    const result = structuralMap(body, [['tirx.For', lengthen]]);
    return result === body ? [] : [/** @type {const} */ ([global, result])];
  });
  const stride = Math.max(Math.floor(edited.length / EDITS), 1);
  const chosen =
    extent === 'all' ? edited : edited.filter((_, i) => i % stride === 0).slice(0, EDITS);
  return module.with({ functions: new Map([...module.functions, ...chosen]) });
}

/**
 * A module of the same size in which no kernel has its old name or its old loops.
 * @param {Uint8Array} bytes
 */
function unrelatedDump(bytes) {
  const module = editedDump(bytes, 'all');
  /** @type {Map<string, import('irlens').Loaded>} */
  const globals = new Map();
  for (const [name, global] of module.global_var_map_) {
    globals.set(name, global.with({ name_hint: `other_${[...name].reverse().join('')}` }));
  }
  /** @param {import('irlens').Loaded} global */
  const rename = (global) => globals.get(global.name_hint);
  const members = [...module.functions].map(
    ([global, body]) =>
      /** @type {const} */ ([rename(global), structuralMap(body, [['ir.GlobalVar', rename]])]),
  );
  return module.with({
    functions: new Map(members),
    global_var_map_: new Map([...globals.values()].map((global) => [global.name_hint, global])),
  });
}

/**
 * @template T
 * @param {(files: string[]) => T} use Gets two paths, which are removed afterwards.
 */
function withTwoFiles(use) {
  const folder = mkdtempSync(join(tmpdir(), 'irlens-bench-'));
  try {
    return use(['a.json', 'b.json'].map((name) => join(folder, name)));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function unrolledPair() {
  return withTwoFiles((files) => {
    runWithTvm(RELEASE, 'bench/make_unrolled.py', files);
    return files.map((file) => readFileSync(file));
  });
}

/**
 * Measured in a process of its own, since Wasm memory never shrinks.
 * @param {Buffer[]} pair
 */
function memoryNote(pair) {
  /** @type {number[]} */
  const [loaded, compared] = withTwoFiles((files) => {
    files.forEach((file, i) => writeFileSync(file, pair[i]));
    const args = [join(root, 'bench/diff-memory-run.mjs'), ...files];
    return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
  });
  const [before, after] = [loaded, compared].map((bytes) => (bytes / 1e6).toFixed(0));
  const ratio = (compared / loaded).toFixed(2);
  return `The peak is ${before} MB after the loads and ${after} MB after the diff, ${ratio} times as much.`;
}

/**
 * The whole command, beside a Node that does nothing.
 * @param {Buffer[]} pair
 * @param {number} repetitions
 */
function coldNote(pair, repetitions) {
  const [bare, command] = withTwoFiles((files) => {
    files.forEach((file, i) => writeFileSync(file, pair[i]));
    return [
      ['-e', '0'],
      [join(distDir, 'cli.cjs'), 'diff', ...files],
    ].map((args) => timeCommand(repetitions, [process.execPath, ...args]));
  });
  if (command.result !== 1) throw new Error('irlens diff did not report a difference');
  const ratio = (command.milliseconds / bare.milliseconds).toFixed(1);
  return `The cold command takes ${command.milliseconds.toFixed(0)} ms, ${ratio} times a bare Node.`;
}

/** @typedef {(a: import('irlens').Value, b: import('irlens').Value) => string} Job */

/** @type {Job} */
const changes = (a, b) => `${diff(a, b).changes.length} changes`;
/** @type {Job} */
const hidden = (a, b) => `${diff(a, b).changes.filter((change) => change.hidden).length} hidden`;
/** @type {Job} */
const explanation = (a, b) => `${formatDiff(diffView(a, b)).split('\n').length} lines`;

/** @type {import('../measure.mjs').Section} */
export function measureDiff(workload) {
  const { bytes } = workload.dump;
  /** @type {(operation: string, pair: Buffer[], job: Job, remark?: string) => import('../measure.mjs').Row} */
  const row = (operation, [left, right], job, remark = '') => {
    const baseline = timeCall(workload, () => () => [load(left), load(right)].length);
    const irlens = timeCall(workload, () => {
      const [a, b] = [load(left), load(right)];
      return () => job(a, b);
    });
    const ratio = (irlens.milliseconds / baseline.milliseconds).toFixed(1);
    const note = `${String(irlens.result)}, in ${ratio} times the loads. ${remark}`.trim();
    return { operation, baseline, irlens, note };
  };
  const edited = [bytes, Buffer.from(save(editedDump(bytes, 'few')))];
  const unrelated = [bytes, Buffer.from(save(unrelatedDump(bytes)))];
  const unrolled = unrolledPair();
  const cold = coldNote(unrolled, workload.repetitions);
  return [
    row('diff, five edits', edited, changes),
    row('diff, five edits, reading hidden', edited, hidden),
    row('diff, unrelated', unrelated, changes, memoryNote(unrelated)),
    row('the printed explanation of UnrollLoop', unrolled, explanation, cold),
  ];
}
