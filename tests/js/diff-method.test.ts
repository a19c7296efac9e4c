import fc from 'fast-check';
import { defineNode, diff, structuralEqual } from 'irlens';
import { box, func, Let, v } from './toy-ir';

const Op = defineNode('method.Op', { fields: { op: 'use', args: 'use' } });
const Assign = defineNode('method.Assign', { fields: { value: 'use', target: 'def' } });
const Loop = defineNode('method.Loop', { fields: { index: 'def', extent: 'use', body: 'use' } });

const op = (name, ...args) => new Op({ op: name, args });
const kinds = (a, b) => diff(a, b).changes.map((change) => change.kind);

/** Lines are [name, operator, ...operands]; an operand is a number or an earlier name. */
const FORMS = {
  'a list of assignments': (inputs, bindings, result) =>
    func(inputs, [...bindings.map(([target, value]) => new Assign({ target, value })), result]),
  'a chain of lets': (inputs, bindings, result) =>
    func(
      inputs,
      bindings.reduceRight((body, [bound, value]) => new Let({ value, bound, body }), result),
    ),
};

describe.each(Object.entries(FORMS))('in %s', (_, assemble) => {
  function program(lines, prefix = '') {
    const variables = { x: v(`${prefix}x`), y: v(`${prefix}y`) };
    const bindings = lines.map(([name, operator, ...operands]) => {
      const value = op(operator, ...operands.map((each) => variables[each] ?? each));
      return [(variables[name] = v(prefix + name)), value];
    });
    return assemble([variables.x, variables.y], bindings, op('return', bindings.at(-1)[0]));
  }
  const changes = (a, b) => diff(program(a), program(b, 'renamed_')).changes;
  const base = [
    ['a', 'exp', 'x'],
    ['b', 'sub', 'a', 'y'],
    ['c', 'mul', 'b', 2],
    ['d', 'add', 'c', 'b'],
  ];
  const withLine = (index, line) => base.map((each, i) => (i === index ? line : each));

  test('renaming is no change', () => {
    expect(diff(program(base), program(base, 'other'))).toMatchObject({ equal: true, changes: [] });
  });

  test('an insertion is one change, with its rewired users under it', () => {
    const edited = [
      base[0],
      base[1],
      ['n', 'relu', 'b'],
      ['c', 'mul', 'n', 2],
      ['d', 'add', 'c', 'n'],
    ];
    const [added, ...others] = changes(base, edited);
    expect([added.kind, added.lhs, added.consequences.length, others]).toEqual([
      'added',
      null,
      2,
      [],
    ]);
    expect(changes(edited, base).map(({ kind, rhs }) => [kind, rhs])).toEqual([['removed', null]]);
  });

  test('all that differs in one binding is one change, and neighbours stay apart', () => {
    expect(changes(base, withLine(2, ['c', 'div', 'b', 3]))).toHaveLength(1);
    const both = [base[0], ['b', 'pow', 'a', 'y'], ['c', 'mul', 'b', 3], base[3]];
    expect(changes(base, both).map(({ lhs, rhs }) => [lhs.value, rhs.value])).toEqual([
      ['sub', 'pow'],
      [2, 3],
    ]);
  });

  test('swapped operands are one change that says so', () => {
    expect(changes(base, withLine(1, ['b', 'sub', 'y', 'a'])).map(({ reason }) => reason)).toEqual([
      expect.stringContaining('swapped'),
    ]);
  });

  test('another variable is reported with where each was bound', () => {
    const [{ reason }] = changes(base, withLine(0, ['a', 'exp', 'y']));
    expect(reason).toMatch(
      /"x" \(bound at params\[0\]\) vs .*"renamed_y" \(bound at params\[1\]\)/,
    );
  });

  test('a reordered binding has moved', () => {
    const lines = [
      ['a', 'exp', 'x'],
      ['b', 'exp', 'y'],
      ['c', 'neg', 'x'],
      ['d', 'sum', 'a', 'b', 'c'],
    ];
    for (const order of [
      [1, 0, 2, 3],
      [2, 0, 1, 3],
      [1, 2, 0, 3],
    ]) {
      expect(
        changes(
          lines,
          order.map((i) => lines[i]),
        ).map(({ kind }) => kind),
      ).toEqual(['moved']);
    }
  });

  test('among bindings that look alike, the inserted one is found by its operands', () => {
    const start = (scale) => [
      ['a', 'mul', 'x', scale],
      ['b', 'mul', 'y', scale + 1],
    ];
    const rest = [
      ['p', 'neg', 'a'],
      ['q', 'neg', 'a'],
      ['r', 'sum', 'p', 'q'],
    ];
    const found = changes([...start(1), ...rest], [...start(5), ['n', 'neg', 'b'], ...rest]);
    expect(found.map(({ kind }) => kind)).toEqual(['changed', 'changed', 'added']);
  });

  test('k independent edits give k changes', () => {
    const line = fc.tuple(fc.constantFrom('add', 'mul', 'max'), fc.nat(), fc.nat(3));
    const edit = fc.constantFrom(
      'none',
      'none',
      'constant',
      'operator',
      'insert',
      'remove',
      'swap',
    );
    const EXPECTED = {
      constant: 'changed',
      operator: 'changed',
      swap: 'changed',
      insert: 'added',
      remove: 'removed',
    };
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.array(line, { minLength: 4, maxLength: 6 }), edit), {
          minLength: 1,
          maxLength: 25,
          size: 'max',
        }),
        (groups) => {
          const [before, after] = [[], []];
          const alias = {};
          groups.forEach(([lines, kind], group) => {
            lines.forEach(([operator, pick, constant], i) => {
              const name = `v${before.length}`;
              const previous = before.at(-1)?.[0] ?? 'x';
              const earlier = before[pick % Math.max(1, before.length - 1)]?.[0];
              const operands = [previous, before.length > 1 ? earlier : 'y'];
              // The edited line is unlike the others, or two edits could be one move.
              const isTarget = i === 2 && kind !== 'none';
              before.push([name, operator, ...operands, isTarget ? 100 + group : constant]);
              const [p, q] = operands.map((each) => alias[each] ?? each);
              const kept = [name, operator, p, q, before.at(-1)[4]];
              const results = {
                constant: [[name, operator, p, q, 1000 + group]],
                operator: [[name, 'edited', p, q, kept[4]]],
                swap: [p === q ? [name, 'edited', p, q, kept[4]] : [name, operator, q, p, kept[4]]],
                insert: [kept, [`n${group}`, 'relu', name]],
                remove: [],
              };
              after.push(...(isTarget ? results[kind] : [kept]));
              if (isTarget && kind === 'insert') alias[name] = `n${group}`;
              if (isTarget && kind === 'remove') alias[name] = p;
            });
          });
          const wanted = groups.map(([, kind]) => EXPECTED[kind]).filter(Boolean);
          expect(changes(before, after).map(({ kind }) => kind)).toEqual(wanted);
        },
      ),
      { seed: 20_260_402, numRuns: 200 },
    );
  });
});

describe('nested blocks', () => {
  const loop = (extent, body) => {
    const index = v('i');
    return new Loop({ index, extent, body: body(index) });
  };
  const print = (...args) => op('print', ...args);
  const store = (n) => new Assign({ target: v('t'), value: n });

  test('a loop header and its body are separate changes', () => {
    const make = (extent, n) => [loop(extent, (i) => [store([i, n])])];
    expect(kinds(make(4, 1), make(8, 1))).toEqual(['changed']);
    expect(kinds(make(4, 1), make(8, 2))).toEqual(['changed', 'changed']);
  });

  test('a removed loop is one change, and so is a loop put around statements', () => {
    const inner = () => loop(4, (i) => [store(i), print(1)]);
    expect(kinds([print(0), inner()], [print(0)])).toEqual(['removed']);
    expect(kinds([inner()], [loop(2, () => [inner()])])).toEqual(['added']);
    expect(
      kinds([loop(2, () => [store(1), store(2)]), print(0)], [store(1), store(2), print(0)]),
    ).toEqual(['removed']);
  });

  test('a statement hoisted out of a loop has moved', () => {
    const inside = [loop(4, (i) => [store(7), print(i)])];
    expect(kinds(inside, [store(7), loop(4, (i) => [print(i)])])).toEqual(['moved']);
  });
});

describe('plain values', () => {
  test.each([
    [{ a: 1, b: 2 }, { b: 2, a: 1 }, []],
    [{ a: 1, b: 2 }, { a: 9, b: 8 }, ['changed', 'changed']],
    [{ a: 1 }, { b: 1 }, ['removed', 'added']],
    [[1, 2, 3], [1, 9, 2, 3], ['added']],
    [[1, 2, 3], [2, 3, 1], ['moved']],
    [
      [5, 0, 0, 9],
      [7, 0, 0, 5],
      ['changed', 'changed'],
    ],
    [[1, [2, { c: 3 }]], [1, [2, { c: '3' }]], ['changed']],
    [1, [1], ['changed']],
  ])('%j against %j', (a, b, expected) => {
    expect(kinds(a, b)).toEqual(expected);
  });

  test('there are no changes exactly when the values are equal', () => {
    const value = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(null, 0, 1),
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(fc.constantFrom('a', 'b'), tie('value')),
        tie('value').map(box),
        fc.tuple(fc.boolean(), tie('value')).map(([uses, body]) => {
          const x = v('x');
          return new Let({ value: uses ? 0 : body, bound: x, body: uses ? x : body });
        }),
      ),
    })).value;
    const verdicts = new Set();
    fc.assert(
      fc.property(value, value, (a, b) => {
        const equal = structuralEqual(a, b, { mapFreeVars: true, mapKeyVars: true });
        const found = diff(a, b);
        verdicts.add(equal);
        expect([found.equal, found.changes.length === 0]).toEqual([equal, equal]);
      }),
      { seed: 20_260_403, numRuns: 3000 },
    );
    expect(verdicts.size).toBe(2);
  });
});

describe('at scale', () => {
  test.each([
    ['deep', 200_000, (inner) => [inner]],
    ['deep nodes', 200_000, box],
    ['doubled', 10_000, (half) => [half, half]],
    ['doubled nodes', 10_000, (half) => op('add', half, half)],
  ])('one edit at the bottom of %s is one change', (_, length, wrap) => {
    // A small plain array is stored once for each use, so only a node is sure to be shared.
    const make = (leaf) => Array.from({ length }).reduce((inner) => wrap(inner), box(leaf));
    expect(kinds(make(1), make(2))).toEqual(['changed']);
  });

  test('two unrelated lists are aligned coarsely, and the result says so', () => {
    const list = (start) => Array.from({ length: 5000 }, (_, i) => start + i);
    const { changes, coarse } = diff(list(0), list(10_000));
    expect([changes.length, coarse.length]).toEqual([5000, 1]);
  });
});
