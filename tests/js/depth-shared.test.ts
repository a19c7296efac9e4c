import {
  assertStructuralEqual,
  diff,
  diffView,
  formatDiff,
  load,
  print,
  recursiveEqual,
  save,
  structuralEqual,
  structuralMap,
  structuralWalk,
} from 'irlens';
import { branches, evaluate, make, moduleOf, nest, PATIENCE } from './depth-support.js';
import { expectDifferent, expectSame, intImm, refusal } from './support.js';

jest.setTimeout(PATIENCE);

const DOUBLINGS = 10_000;
const { ty } = intImm(0);

test.each<[string, (bottom: number) => unknown, (x: any) => any]>([
  ['an array', (n) => [n], (x) => [x, x]],
  [
    'an addition',
    (n) => make('prim.Add', { ty, a: intImm(n), b: intImm(0) }),
    (x) => make('prim.Add', { ty, a: x, b: x }),
  ],
  [
    'a tuple',
    (n) => make('ir.Tuple', { fields: [intImm(n)] }),
    (x) => make('ir.Tuple', { fields: [x, x] }),
  ],
  [
    'a type',
    (ndim) => make('relax.ShapeType', { values: null, ndim }),
    (x) => make('ir.TupleType', { fields: [x, x] }),
  ],
  ['a sequence', (n) => evaluate(intImm(n)), (x) => make('tirx.SeqStmt', { seq: [x, x] })],
])('%s doubled 10,000 times costs its size', (_name, leaf, double) => {
  const [a, b] = [7, 8].map((bottom) => nest(leaf(bottom), DOUBLINGS, double));
  const copy = load(save(a));
  expectSame(copy, a);
  expectDifferent(a, b);
  expect([recursiveEqual(a, copy), recursiveEqual(a, b)]).toEqual([true, false]);
  expect(refusal(() => assertStructuralEqual(a, b)).message.length).toBeLessThan(2000);
  expect(print(a, { explicit: true }).length).toBeLessThan(1000 * DOUBLINGS);

  const view = diffView(a, b);
  expect(view.diff.changes.map((c) => [c.hidden, c.lhs!.value, c.rhs!.value])).toEqual([
    [false, 7, 8],
  ]);
  expect(formatDiff(view).length).toBeLessThan(2000);
  expect(JSON.stringify(view.diff).length).toBeLessThan(5000 * DOUBLINGS);

  let sevens = 0;
  structuralWalk(a, [['int', (n) => void (sevens += Number(n === 7))]], { once: true });
  expect(sevens).toBe(1);
  expect(structuralEqual(structuralMap(a, [['int', (n) => (n === 7 ? 8 : n)]]), b)).toBe(true);
});

describe('a change at every level', () => {
  const DEPTH = 4000;

  /** The text under the marks of every change, on the right. */
  function marked(a: unknown, b: unknown): string[] {
    const [pair] = diffView(a as any, b as any).functions;
    const { rhs: lines } = pair.text();
    return pair.changes.map(({ rhs }) =>
      rhs!.marks
        .map(({ line, start, end }) => `${line}:${start}:${lines[line].slice(start, end)}`)
        .join(),
    );
  }

  test.each<[string, (each: number) => unknown]>([
    ['objects', (k) => nest(0, DEPTH, (x) => ({ x, k }))],
    ['arrays', (k) => nest(0, DEPTH, (x) => [k, x])],
    ['branches', (k) => moduleOf(branches(DEPTH, 0, k))],
  ])('of %s is marked at its own number', (_name, build) => {
    const marks = marked(build(7), build(8));
    expect(new Set(marks).size).toBe(DEPTH);
    expect(marks.filter((mark) => !/^\d+:\d+:8$/.test(mark)).slice(0, 3)).toEqual([]);
  });

  test('keeps whole paths, which JSON abridges past a budget', () => {
    const [a, b] = [7, 8].map((k) => nest(0, DEPTH, (x) => ({ k, x })));
    const { changes } = diff(a, b);
    expect(String(changes[DEPTH - 1].lhs)).toBe(`<root>${'["x"]'.repeat(DEPTH - 1)}["k"]`);
    const paths = JSON.parse(JSON.stringify(changes)).map((change) => change.lhs);
    expect(paths[300].steps).toHaveLength(301);
    expect(paths[DEPTH - 1]).toMatchObject({
      omittedSteps: DEPTH - 4,
      text: `<root> … ${DEPTH - 4} steps … ["x"]["x"]["x"]["k"]`,
    });
  });
});

test.each([41, 100, 101, 5000])('branches nested %i deep read back as printed', (depth) => {
  const [a, b] = [7, 8].map((bottom) => moduleOf(branches(depth, bottom)));
  const text = print(a);
  expect(text.length).toBeLessThan(100_000 + 100 * depth);
  const read = load(text);
  expect(diff(read, a).equal).toBe(true);
  expect(diff(read, b).changes.map((change) => change.reason)).toEqual([
    expect.stringMatching(/7.* vs .*8/),
  ]);
});

test('modules that share their tables of functions, 200 deep, cost their size', () => {
  const holding = (held: unknown) => {
    const module = moduleOf(evaluate(intImm(0)));
    const [[global, main]] = module.functions;
    const attrs = main.attrs.with({ __dict__: { held } });
    return module.with({ functions: new Map([[global, main.with({ attrs })]]) });
  };
  const doubled = (bottom: number) =>
    nest(holding(bottom), 200, (module) => holding([module, module.with({})]));
  expectSame(doubled(1), doubled(1));
  expectDifferent(doubled(1), doubled(2));
});
