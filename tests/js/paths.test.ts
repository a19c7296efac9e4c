import { firstMismatch } from 'irlens';
import { example, intImm, variable } from './support.js';

function places(a: any, b: any): string[] {
  const { lhs, rhs } = firstMismatch(a, b)!;
  return [String(lhs), String(rhs)];
}

test('a path has its steps, its value and its text', () => {
  const { lhs, rhs, reason } = firstMismatch({ k: [0, intImm(1)] }, { k: [0, intImm(2)] })!;
  expect(lhs.steps).toEqual([
    { kind: 'mapItem', key: 'k' },
    { kind: 'arrayItem', key: 1 },
    { kind: 'attr', key: 'value' },
  ]);
  expect([lhs.value, rhs.value, String(lhs)]).toEqual([1, 2, '<root>["k"][1].value']);
  expect(reason).toBe('int32 1 vs int32 2');
});

test("a path's value is the caller's own object", () => {
  const inner = [1];
  expect(firstMismatch([inner], ['x'])!.lhs.value).toBe(inner);
});

test('the shorter array has a missing item, with no value', () => {
  expect(places([1], [1, 2])).toEqual(['<root>[<missing:1>]', '<root>[1]']);
  expect(firstMismatch([1], [1, 2])!.lhs.value).toBeUndefined();
});

test('a missing key is named on either side', () => {
  expect(places({ a: 1 }, {})).toEqual(['<root>["a"]', '<root>[<missing:"a">]']);
  expect(places({}, { a: 1 })).toEqual(['<root>[<missing:"a">]', '<root>["a"]']);
});

test('a key that is a node is that node, and its name in JSON', () => {
  const x = variable('x');
  const { lhs } = firstMismatch(new Map([[x, 1]]), new Map([[x, 2]]))!;
  expect(lhs.steps[0].key).toBe(x);
  expect(lhs.toJSON()).toEqual({ steps: [{ kind: 'mapItem', key: 'x' }], text: '<root>["x"]' });
});

test('entries after a repeated key are still found', () => {
  const repeated = new Map<any, number>([
    [1, 0],
    [1n, 0],
    ['k', 5],
  ]);
  const { lhs } = firstMismatch(
    repeated,
    new Map<any, number>([
      [1, 0],
      ['k', 6],
    ]),
  )!;
  expect([String(lhs), lhs.value]).toEqual(['<root>["k"]', 5]);
});

test('a mismatch in a module names its function', () => {
  const mismatch = firstMismatch(example('before'), example('after'))!;
  expect([mismatch.function, mismatch.lhs.value, mismatch.rhs.value]).toEqual([
    'leaky_relu',
    0.125,
    0.25,
  ]);
});
