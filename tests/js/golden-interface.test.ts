// Scripts depend on these names. The lists may grow, but nothing leaves them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as irlens from 'irlens';
import { combineNestedMsg } from 'irlens/nested';
import { floatImm, intImm, legacyGraph, loadLegacy, object } from './legacy-support.js';
import { array, example, loadNodes, refusal, ROOT, runCli } from './support.js';

const COMPARE = [
  '--strict',
  '--map-free-vars',
  '--skip-tensor-content',
  '--ignore-attr NAME',
  '--ignore-int-width',
];
const INPUT = ['--schema FILE', '--release NAME'];
const OUTPUT = ['--json', '--color[=WHEN]'];
const SHARED = [...COMPARE, ...INPUT, ...OUTPUT, '--function GLOB'];
const DIFFS = ['--stat', '--context N', '--max-changes N', '--html FILE'];
const AXES = ['shape', 'extent', 'strides', 'order', 'stripes', 'offset'].map(
  (name) => `--${name} N,...`,
);

test.each(
  Object.entries({
    equal: [...SHARED, '--workload N'],
    diff: [...SHARED, ...DIFFS, '--workload N', '--summary', '--each', '--width N'],
    passes: [...SHARED, ...DIFFS, '--all'],
    hash: [...SHARED, '--tvm', '--stdlib NAME', '--per-function'],
    dups: SHARED,
    print: [...INPUT, ...OUTPUT, '--explicit', '--function GLOB', '--workload N'],
    cycles: [...INPUT, ...OUTPUT, '--all', '--dot', '--workload N'],
    stripes: [...OUTPUT, ...AXES, '--sliding-window'],
    explore: [...COMPARE, ...INPUT, '--port N', '--no-open'],
  }),
)('irlens %s keeps its flags', (command, flags) => {
  // The help is made from the table that the parser reads.
  const listed = runCli([command, '--help']).stdout.match(/(?<=^ {2})-.*?(?= {2})/gm);
  expect(listed).toEqual(expect.arrayContaining([...flags, '-h, --help']));
});

test.each(['--help', '-h', 'help', '--version', '-V'])('irlens %s succeeds', (flag) => {
  expect(runCli([flag]).status).toBe(0);
});

const { defineNode, load, structuralEqual } = irlens;

/** Each code, and one thing that causes it. */
const CAUSES: Partial<Record<irlens.ErrorCode, () => unknown>> = {
  'ambiguous-release': () =>
    load(
      legacyGraph('0.16.dev0', [
        object('tir.Broadcast', { dtype: 'int32x3', span: 0, value: 2, lanes: 2 }),
        intImm(2),
      ]),
    ),
  'bad-argument': () => structuralEqual(1, 1, { unknown: true } as any),
  'bad-definition': () => defineNode('frozen.Bad', { fields: { typeKey: 'use' } }),
  'bad-field': () => loadNodes({ type: 'int', data: 'one' }),
  'bad-graph': () => loadNodes({ type: 'int', data: 1 }, { type: 'ffi.Map', data: [0] }),
  'bad-gzip': () => load(Uint8Array.of(0x1f, 0x8b, 8, 0)),
  'bad-index': () => loadNodes(array(9)),
  'bad-schema': () => load(irlens.save(1), { schema: '{}' }),
  'bad-tensor': () => new irlens.Tensor({ data: Int32Array.of(1), shape: [2] }),
  'bad-value': () => irlens.fingerprint(() => 1),
  cycle: () => loadNodes(array(0)),
  io: () => irlens.loadFile(join(ROOT, 'absent.json')),
  limit: () => irlens.stripeIntervals({ shape: [1], extent: [2 ** 30] }, { limit: 2 ** 30 }),
  'not-comparable': () => irlens.fingerprint(new irlens.StructuralKey(1)),
  'not-equal': () => irlens.assertStructuralEqual(1, 2),
  'read-only': () => load(irlens.save({ a: 1 })).clear(),
  'schema-mismatch': () => structuralEqual(example('before'), example('before-0.26')),
  'shape-mismatch': () => combineNestedMsg<number>([1], [1, 2], Math.max),
  syntax: () => load('{"root_index": 0, "nodes": ['),
  'undefined-function': () => irlens.detectRecursion({ a: ['b'] }),
  'unknown-format': () => load('[]'),
  'unknown-hash': () => irlens.structuralHash(loadLegacy('0.8.0', [floatImm(1)])),
  'unknown-release': () => loadLegacy('0.6.0', [floatImm(1)]),
  'unknown-type': () => loadNodes({ type: 'my.Absent', data: {} }),
};

test.each(Object.entries(CAUSES))('the error code %s keeps its cause', (code, cause) => {
  expect(refusal(cause).code).toBe(code);
});

const reported = (pattern: RegExp) =>
  readFileSync(join(ROOT, 'api', 'irlens.api.md'), 'utf8').match(pattern)!;

test('the public types keep every error code', () => {
  const codes = [...Object.keys(CAUSES), 'internal', 'not-initialized', 'out-of-memory'];
  const [union] = reported(/^export type ErrorCode .*/m);
  expect(union.match(/(?<=')[a-z-]+(?=')/g)).toEqual(expect.arrayContaining(codes));
});

test('every value in the public types is there at run time', () => {
  const declared = reported(/(?<=^export (class|function|const) )\w+/gm);
  expect(declared).toContain('structuralEqual');
  expect(declared.filter((name) => !(name in irlens))).toEqual([]);
});
