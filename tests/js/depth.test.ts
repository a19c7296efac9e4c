import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import {
  assertStructuralEqual,
  callGraph,
  detectRecursion,
  diff,
  diffView,
  duplicates,
  fingerprint,
  formatDiff,
  load,
  print,
  recursiveEqual,
  saveBytes,
  structuralEqual,
  structuralHash,
  structuralMap,
  structuralWalk,
} from 'irlens';
import 'irlens/jest';
import { evaluate, legacySum, MILLION, moduleOf, nest, PATIENCE, sum } from './depth-support.js';
import { refusal, runCli } from './support.js';

jest.setTimeout(PATIENCE);

const sums: Record<number, unknown> = {};
const deepSum = (bottom: number): any => (sums[bottom] ??= sum(MILLION, bottom));

describe.each([
  {
    name: 'arrays',
    build: (bottom: number) => nest(bottom, MILLION, (inner) => [inner]),
    path: `<root>${'[0]'.repeat(MILLION)}`,
    text: `${'['.repeat(100)}7${']'.repeat(100)}`,
  },
  {
    name: 'additions',
    build: deepSum,
    path: `<root>${'.a'.repeat(MILLION)}.value`,
    text: 'T.Add(7, 0)',
  },
])('a million $name', ({ build, path, text }) => {
  let [a, b]: any[] = [];
  beforeAll(() => void ([a, b] = [build(7), build(8)]));
  afterAll(() => void (a = b = undefined));

  test('save, load, compare and hash', () => {
    const copy = load(saveBytes(a));
    expect([structuralEqual(a, copy), recursiveEqual(a, copy)]).toEqual([true, true]);
    for (const hash of [structuralHash, fingerprint]) expect(hash(copy)).not.toBe(hash(b));
  });

  test('give the whole path of a mismatch, and a short message', () => {
    const error = refusal(() => assertStructuralEqual(a, b));
    expect([String(error.path) === path, error.path!.value]).toEqual([true, 7]);
    expect(error.message).toMatch(/^[^]{0,900}\^[^]{0,900}$/);
    expect(inspect(a).length).toBeLessThan(1000);
  });

  test('diff as one change, which is marked in the text', () => {
    const view = diffView(a, b);
    const { changes } = view.diff;
    expect(changes.map((c) => [c.kind, c.hidden, c.lhs!.value, c.rhs!.value])).toEqual([
      ['changed', false, 7, 8],
    ]);
    expect(changes[0].reason).toMatch(/7.* vs .*8/);
    expect(changes[0].rhs!.toJSON().text === path).toBe(true);
    const [removed, carets] = formatDiff(view, { width: 100 })
      .split('\n')
      .filter((line) => / - |\^/.test(line));
    expect(removed[carets.indexOf('^')]).toBe('7');
  });

  test.each([false, true])('print (explicit: %s)', (explicit) => {
    expect(print(a, { explicit }).includes(text)).toBe(true);
  });

  test('are walked and rewritten', () => {
    const found: string[] = [];
    structuralWalk(a, [['int', (n, visit) => void (n === 7 && found.push(String(visit.path)))]]);
    expect(found.map((each) => each === path)).toEqual([true]);
    const rewritten = structuralMap(a, [['int', (n) => (n === 7 ? 8 : n)]]);
    expect(structuralEqual(rewritten, b)).toBe(true);
  });
});

test('a legacy dump a million deep loads and saves', () => {
  const old = legacySum(MILLION, 7);
  expect(structuralEqual(load(saveBytes(old)), old)).toBe(true);
});

test('deep values of two releases are compared as text', () => {
  const { approximate, changes } = diff(legacySum(20_000, 7), sum(20_000, 8));
  expect([approximate, ...changes.map((change) => change.reason)]).toEqual([
    true,
    expect.stringMatching(/7.* vs .*8/),
  ]);
});

test('a module a million deep is analysed, and compared by the CLI', () => {
  const modules = [7, 8].map((bottom) => moduleOf(evaluate(deepSum(bottom))));
  expect(() => expect(modules[0]).toBeStructurallyEqual(modules[1])).toThrow(
    /^[^]{0,900}steps …[^]{0,900}$/,
  );
  expect(callGraph(modules[0])).toMatchObject({ functions: [{ name: 'main' }], edges: [] });
  expect(detectRecursion(modules[0], { all: true })).toEqual([]);
  expect(duplicates(modules[0])).toEqual([]);
  const folder = mkdtempSync(join(tmpdir(), 'irlens-'));
  try {
    const files = modules.map((module, i) => {
      writeFileSync(join(folder, `${i}.json`), saveBytes(module));
      return join(folder, `${i}.json`);
    });
    const { status, stdout } = runCli(['diff', '--json', ...files], { maxBuffer: 2 ** 30 });
    expect(status).toBe(1);
    const { changes } = JSON.parse(stdout);
    expect(changes.map((change) => change.lhs.steps.length)).toEqual([MILLION + 5]);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test.each<[string, string]>([
  ['parentheses', `${'('.repeat(MILLION)}7${')'.repeat(MILLION)}`],
  ['brackets', `${'['.repeat(MILLION)}7${']'.repeat(MILLION)}`],
  ['minus signs', `${'-'.repeat(MILLION)}f(7)`],
  ['attributes', `f(7)${'.a'.repeat(MILLION)}`],
])('text with a million %s is read to the bottom', (_name, expression) => {
  const text = `@T.prim_func\ndef main():\n    T.evaluate(${expression})\n`;
  expect(structuralEqual(load(text), load(text.replace('7', '8')))).toBe(false);
});
