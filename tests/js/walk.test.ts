import { join } from 'node:path';
import {
  Dict,
  float,
  List,
  load,
  loadFile,
  save,
  SKIP,
  structuralEqual,
  structuralWalk,
  VisitInterrupt,
} from 'irlens';
import { Box, box, caught, func, Let, TypedVar, v, Var } from './toy-ir';

/** What each selector's callback saw, as `label(value)` gives it. */
function trace(root, labels, options?) {
  const seen = [];
  const handlers = labels.map(([selector, label]) => [
    selector,
    (value, visit) => void seen.push(label(value, visit)),
  ]);
  expect(structuralWalk(root, handlers, options)).toBeUndefined();
  return seen;
}
const same = (value) => value;
const size = (array) => `[${array.length}]`;
const pre = { order: 'pre' };

describe.each([
  ['plain', same],
  ['loaded', (value) => load(save(value))],
])('on %s values', (_, prepare) => {
  test('each value goes to the callback of its kind', () => {
    const labels = [
      ['array', size],
      [['int', 'float'], (n) => n * 2],
      ['string', same],
    ];
    expect(trace(prepare([1, 2.5, float(3), 'tag']), labels, pre)).toEqual(['[4]', 2, 5, 6, 'tag']);
  });

  test.each([
    [undefined, [1, '[1]', 2, '[2]']],
    ['post', [1, '[1]', 2, '[2]']],
    ['pre', ['[2]', '[1]', 1, 2]],
  ])('order %s', (order, expected) => {
    expect(
      trace(
        prepare([[1], 2]),
        [
          ['array', size],
          ['int', same],
        ],
        { order },
      ),
    ).toEqual(expected);
  });

  test('the first matching pair wins, and object leaves out scalars', () => {
    const labels = [
      ['object', () => 'object'],
      ['any', same],
    ];
    expect(trace(prepare([1, box([2])]), labels, pre)).toEqual([
      'object',
      1,
      'object',
      'object',
      2,
    ]);
  });

  test('map keys and ignored fields are not visited', () => {
    const root = prepare([
      { numbers: [1, 2], more: new Dict({ flag: true }) },
      new List([v('name')]),
    ]);
    const labels = ['map', 'dict', 'list', 'string', 'bool'].map((word) => [word, () => word]);
    expect(trace(root, labels)).toEqual(['bool', 'dict', 'map', 'list']);
  });

  test('a callback learns the region and the path', () => {
    const [x, n] = [v('x'), v('n')];
    const bound = new TypedVar({ name: 'y', type: n });
    const root = prepare(func([x], { inner: new Let({ value: x, bound, body: null }) }));
    const label = (node, { defRegion, path }) => `${node.name} ${defRegion} ${path}`;
    expect(trace(root, [[Var, label]], pre)).toEqual([
      'x recursive <root>.params[0]',
      'x none <root>.body["inner"].value',
      'y non-recursive <root>.body["inner"].bound',
      'n none <root>.body["inner"].bound.type',
    ]);
  });

  test('every occurrence is visited, or with once every node', () => {
    const shared = box([7]);
    const root = prepare([shared, shared, 7]);
    const labels = [
      [Box, () => 'box'],
      ['int', same],
    ];
    expect(trace(root, labels)).toEqual([7, 'box', 7, 'box', 7]);
    expect(trace(root, labels, { once: true })).toEqual([7, 'box', 7]);
  });
});

test('SKIP leaves out the children in pre-order only', () => {
  for (const [order, expected] of [
    ['pre', [3]],
    ['post', [1, 2, 3]],
  ]) {
    const seen = [];
    structuralWalk(
      [box([1, 2]), 3],
      [
        [Box, () => SKIP],
        ['int', (n) => void seen.push(n)],
      ],
      { order },
    );
    expect(seen).toEqual(expected);
  }
});

test('an interrupt stops the walk and carries its payload', () => {
  const seen = [];
  const result = structuralWalk(
    [1, 2, 3],
    ['int', (n) => (seen.push(n) === 2 ? new VisitInterrupt({ found: n }) : undefined)],
  );
  expect(result).toBeInstanceOf(VisitInterrupt);
  expect([result.value, seen]).toEqual([{ found: 2 }, [1, 2]]);
});

test('a lone function sees everything, as the very objects given', () => {
  const inner = [null];
  const seen = [];
  structuralWalk({ inner }, (value) => void seen.push(value));
  expect(seen).toEqual([null, inner, { inner }]);
  expect(seen[1]).toBe(inner);
});

test('a type key selects subtypes in a loaded module', () => {
  const module = loadFile(join(__dirname, '../../examples/dumps/before.json'));
  const keys = new Set(trace(module, [['ir.BaseFunc', (node) => node.typeKey]], { once: true }));
  expect([...keys].sort()).toEqual(['relax.expr.Function', 'tirx.PrimFunc']);
});

test('a path stays right after the walk has moved on', () => {
  const paths = trace([[1], [2]], [['int', (_, { path }) => path]]);
  expect(paths.map((path) => [String(path), path.value])).toEqual([
    ['<root>[0][0]', 1],
    ['<root>[1][0]', 2],
  ]);
});

test('depth and doubling cost their size', () => {
  const deep = Array.from({ length: 300_000 }).reduce((inner) => [inner], 1);
  expect(trace(deep, [['int', (_, { path }) => path.steps.length]])).toEqual([300_000]);
  const doubled = Array.from({ length: 10_000 }).reduce((half) => box([half, half]), 1);
  expect(trace(doubled, [[Box, same]], { once: true })).toHaveLength(10_000);
  expect(trace(doubled, [['string', same]])).toEqual([]);
});

test('100,000 throwing callbacks leave the library whole', () => {
  const failure = new Error('stop');
  let count = 0;
  for (let i = 0; i < 100_000; i++) {
    try {
      structuralWalk([[i]], () => {
        throw failure;
      });
    } catch (error) {
      if (error === failure) count++;
    }
  }
  expect(count).toBe(100_000);
  expect(trace([[1]], [['int', same]])).toEqual([1]);
});

test('callbacks may call the library, even until its cache is evicted', () => {
  const text = save('x'.repeat(500));
  const root = load(save(Array.from({ length: 100_000 }, (_, i) => box(i))));
  let sum = 0;
  structuralWalk(root, [
    [
      Box,
      (node) => {
        structuralWalk(node, [['int', (n) => void (sum += n)]]);
        if (!structuralEqual(load(text), 'x'.repeat(500))) sum = NaN;
      },
    ],
  ]);
  expect(sum).toBe((99_999 * 100_000) / 2);
});

test.each([
  ['a misspelt word', [['integer', same]], {}],
  ['a class that is no node', [[Date, same]], {}],
  ['a pair without a function', [['int']], {}],
  ['an unknown order', same, { order: 'in' }],
])('%s is refused', (_, handlers, options) => {
  expect(caught(() => structuralWalk(1, handlers, options)).code).toBe('bad-argument');
});
