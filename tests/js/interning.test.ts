import fc from 'fast-check';
import {
  load,
  save,
  structuralEqual,
  StructuralKey,
  StructuralMap,
  structuralMap,
  StructuralSet,
} from 'irlens';
import { example, intImm, PAIRING, refusal } from './support.js';
import { Box, box, Dag, func, Unique, v } from './toy-ir';

/** Pushes everything out of the core's memory. */
function evict() {
  const huge = 'x'.repeat(20 << 20);
  for (let i = 0; i < 8; i++) box(huge);
}

// Read whole each time, these keys would take hours.
describe('a long chain is interned link by link', () => {
  const LENGTH = 30_000;
  const x = v('x');

  test.each([
    ['of trees', (rest) => box([rest, x])],
    ['of dags', (rest) => new Dag({ item: rest })],
    ['of functions', (rest) => ((y) => box([rest, func([y], y)]))(v('y'))],
  ])('%s', (_, link) => {
    const set = new StructuralSet();
    const chain = () => {
      let last = x;
      for (let i = 0; i < LENGTH; i++) last = set.intern(link(last));
      return last;
    };
    expect(chain() === chain()).toBe(true);
    expect(set.size).toBe(LENGTH);
  });

  test('through keys, and from a copy that shares nothing', () => {
    const map = new StructuralMap();
    let [first, second, found] = [x, x, 0];
    for (let i = 0; i < LENGTH; i++) map.set(new StructuralKey((first = box(first))), i);
    for (let i = 0; i < LENGTH; i++) found += map.get((second = box(second))) === i;
    expect(found).toBe(LENGTH);
  });
});

test('a shared part is still compared under the renaming', () => {
  const [x, y] = [v('x'), v('y')];
  const body = box(x);
  const set = new StructuralSet([func([x], body)]);
  expect(set.has(func([y], body))).toBe(false);
  expect(set.has(func([y], box(y)))).toBe(true);
  expect(set.has(func([x], box(x)))).toBe(true);
});

test('variables keep their identity when the core drops and rereads them', () => {
  const made = [...Array.from({ length: 8 }, () => v('t')), new Unique({ name: 'u' })];
  const all = [...made, ...load(save(made))];
  const keys = () => all.flatMap((each) => [[each], func([v('p')], each)]);
  const map = new StructuralMap(keys().map((key, i) => [key, i]));
  expect(map.size).toBe(2 * all.length);
  evict();
  expect(
    keys()
      .reverse()
      .map((key) => map.get(key))
      .reverse(),
  ).toEqual([...keys().keys()]);
});

test('keys that are made during a rewrite are found after it', () => {
  const set = new StructuralSet();
  const intern = (n) =>
    structuralMap(box(box(0)), [
      ['int', () => n],
      [Box, (node) => set.intern(node)],
    ]);
  const [one, two] = [intern(1), intern(2)];
  expect([intern(1) === one, intern(2) === two, set.size]).toEqual([true, true, 4]);
});

test('a deleted key is not found through what was remembered of it', () => {
  const identity = () => ((x) => func([x], x))(v('x'));
  const probe = identity();
  const map = new StructuralMap([[identity(), 1]]);
  expect([map.get(probe), map.delete(probe), map.has(probe)]).toEqual([1, true, false]);
  expect(map.set(identity(), 2).get(probe)).toBe(2);
});

test.each([
  [{ mapFreeVars: true }, () => [[v('x')], [v('y')]]],
  [{ mapKeyVars: true }, () => [new Map([[v('x'), 1]]), new Map([[v('y'), 1]])]],
  [{ ignoreAttrs: ['note'] }, () => [{ a: 1, note: 2 }, { a: 1 }]],
  [{ ignoreIntWidth: true }, () => [intImm(2, 'int32'), intImm(2, 'int64')]],
  [{ skipTensorContent: true }, () => [Float32Array.of(1), Float32Array.of(2)]],
  [PAIRING, () => [example('before'), example('renamed')]],
])('the collections take %j', (options, pair) => {
  const entries = pair().map((key) => [key, 0]);
  expect(new StructuralSet([...pair(), 'other'], options).size).toBe(2);
  expect(new StructuralMap(entries, options).size).toBe(1);
  if (options !== PAIRING) expect(new StructuralMap(entries).size).toBe(2);
});

test('a bad option is refused at once', () => {
  expect(refusal(() => new StructuralMap([], { mapFreeVar: true })).message).toMatch(
    /unknown option/,
  );
  expect(refusal(() => new StructuralSet(null, { ignoreAttrs: 'a' })).code).toBe('bad-argument');
});

test.each([{}, { mapFreeVars: true }])('a set agrees with structuralEqual under %j', (options) => {
  const step = fc.tuple(fc.nat(6), fc.nat(), fc.nat());
  const property = fc.property(fc.array(step, { minLength: 30, maxLength: 60 }), (steps) => {
    const variables = [v('x'), v('x'), v('x')];
    const values = [...variables];
    const set = new StructuralSet([], options);
    const distinct = [];
    for (const [form, i, j] of steps) {
      // Early values are favoured, so that many keys are alike.
      const [a, b] = [values[i % values.length], values[j % Math.min(values.length, 6)]];
      const value = [
        () => box(a),
        () => box([a, b]),
        () => func([variables[j % 3]], a),
        () => new Dag({ item: b }),
        () => (a instanceof Box || a instanceof Dag ? a.with({}) : v('x')),
        () => ({ b }),
        () => func([v('x')], b),
      ][form]();
      values.push(value);
      const expected = distinct.find((known) => structuralEqual(known, value, options)) ?? value;
      if (expected === value) distinct.push(value);
      expect(set.intern(value) === expected).toBe(true);
    }
  });
  fc.assert(property, { seed: 20_261_229, numRuns: Number(process.env.IRLENS_RUNS ?? 100) });
});
