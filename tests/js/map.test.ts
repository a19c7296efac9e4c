import { Dict, float, List, load, save, SKIP, structuralEqual, structuralMap } from 'irlens';
import { Box, box, caught, Dag, func, TypedVar, v, Var } from './toy-ir';

const increment = [['int', (n) => n + 1]];
const inPlace = { inPlace: true };

describe.each(['pre', 'post'])('in %s-order', (order) => {
  test('callbacks run in that order, and never on keys', () => {
    const seen = [];
    const note = (word) => [word, (value) => (seen.push(word), word === 'int' ? value + 1 : value)];
    const result = structuralMap([{ key: [1] }], ['array', 'map', 'string', 'int'].map(note), {
      order,
    });
    expect(result).toEqual([{ key: [2] }]);
    expect(seen).toEqual(
      order === 'pre' ? ['array', 'map', 'array', 'int'] : ['int', 'array', 'map', 'array'],
    );
  });

  test('what did not change is shared, and the input is left alone', () => {
    const root = { kept: box(['a']), changed: [1] };
    const result = structuralMap(root, increment, { order });
    expect(result.kept).toBe(root.kept);
    expect([result.changed, root.changed]).toEqual([[2], [1]]);
  });

  test('an identity map returns the same object', () => {
    const root = [
      1,
      'short',
      'a longer string',
      Uint8Array.of(1),
      float(2),
      NaN,
      2n ** 70n,
      undefined,
      box({}),
    ];
    for (const value of [root, load(save(root))]) {
      expect(structuralMap(value, (each) => each, { order })).toBe(value);
      expect(structuralMap(value, () => undefined, { order })).toBe(value);
    }
  });

  test('strings and bytes of any length can become other values', () => {
    const root = [1, '1234567', '12345678', new Uint8Array(7), new Uint8Array(8)];
    expect(structuralMap(root, [[['string', 'bytes'], (text) => text.length]], { order })).toEqual([
      1, 7, 8, 7, 8,
    ]);
  });

  test.each([
    [Var, () => v('old'), () => v('new')],
    [Dag, () => new Dag({ item: 1 }), () => new Dag({ item: 2 })],
  ])('a var or dag has one callback, and every use gets its result', (selector, make, remake) => {
    const node = make();
    const callback = jest.fn(remake);
    const result = structuralMap([node, { use: node }, box(node)], [[selector, callback]], {
      order,
    });
    expect(callback).toHaveBeenCalledTimes(1);
    expect(result[0]).toBe(callback.mock.results[0].value);
    expect(result[1].use).toBe(result[0]);
    expect(result[2].item).toBe(result[0]);
  });

  test('a variable whose type is rewritten stays one variable', () => {
    const typed = (type) => {
      const x = new TypedVar({ name: 'x', type });
      return func([x], x);
    };
    expect(structuralEqual(structuralMap(typed(1), increment, { order }), typed(2))).toBe(true);
  });

  test('a float stays a float, and null is a result', () => {
    const result = structuralMap(
      [2.5, float(1), 'a'],
      [
        ['float', (n) => n * 2],
        ['string', () => null],
      ],
      { order },
    );
    expect(structuralEqual(result, [float(5), float(2), null])).toBe(true);
  });

  test('each container keeps its kind', () => {
    const make = (n) => [
      new List([n]),
      new Dict({ n }),
      new Map([[1, n]]),
      JSON.parse(`{"__proto__": ${n}}`),
    ];
    expect(structuralEqual(structuralMap(make(1), increment, { order }), make(2))).toBe(true);
    expect(structuralEqual(structuralMap(load(save(make(1))), increment, { order }), make(2))).toBe(
      true,
    );
  });

  test('depth and doubling cost their size', () => {
    const deep = (leaf) => Array.from({ length: 100_000 }).reduce((inner) => box([inner]), leaf);
    expect(structuralEqual(structuralMap(deep(1), increment, { order }), deep(2))).toBe(true);
    const doubled = (leaf) => Array.from({ length: 10_000 }).reduce((half) => [half, half], leaf);
    const result = structuralMap(box(doubled(1)), increment, { order });
    expect(result.item[0] === result.item[1]).toBe(true);
    expect(structuralEqual(result, box(doubled(2)))).toBe(true);
  });

  test('a result with no IR meaning is refused with its path', () => {
    const error = caught(() => structuralMap({ a: [1] }, [['int', () => Symbol()]], { order }));
    expect([error.code, String(error.path)]).toEqual(['bad-value', '<root>["a"][0]']);
  });
});

test('post-order shows a callback the rewritten children', () => {
  const sum = (items) => items.reduce((a, b) => a + b);
  expect(
    structuralMap(
      [
        [1, 2],
        [3, [4]],
      ],
      [['array', sum]],
    ),
  ).toBe(10);
});

describe('pre-order', () => {
  const order = { order: 'pre' };

  test('descends into the result, unless told to skip', () => {
    const root = [box('text'), [1]];
    expect(structuralMap(root, [[Box, () => [10, [20]]], ...increment], order)).toEqual([
      [11, [21]],
      [2],
    ]);
    expect(structuralMap([1, box(1)], [[Box, () => SKIP], ...increment], order)[1].item).toBe(1);
  });

  test('a node may be wrapped in its own replacement', () => {
    const x = v('x');
    const result = structuralMap([x, x], [[Var, (node) => box(node)]], order);
    expect(structuralEqual(result, [box(x), box(x)])).toBe(true);
    expect(structuralMap(box(1), [[Box, (node) => [node]], ...increment], order)[0].item).toBe(2);
  });
});

describe('inPlace', () => {
  test('reuses every container that is reached once', () => {
    const inner = [1];
    const map = new Map([['inner', inner]]);
    const root = [map, { n: 1 }];
    expect(structuralMap(root, increment, inPlace)).toBe(root);
    expect(root[0]).toBe(map);
    expect(map.get('inner')).toBe(inner);
    expect(root).toEqual([new Map([['inner', [2]]]), { n: 2 }]);
  });

  test('copies a frozen container and all below it', () => {
    const below = [1];
    const root = { frozen: Object.freeze([below]) };
    expect(structuralMap(root, increment, inPlace)).toBe(root);
    expect([root.frozen, below]).toEqual([[[2]], [1]]);
  });

  test('copies a shared container and all below it, once', () => {
    const shared = { below: [1] };
    const root = [shared, shared];
    expect(structuralMap(root, increment, inPlace)).toBe(root);
    expect([root[0], shared]).toEqual([{ below: [2] }, { below: [1] }]);
    expect(root[1]).toBe(root[0]);
  });

  test('never changes what a node holds', () => {
    const list = new List([1]);
    expect([...structuralMap(box(list), increment, inPlace).item]).toEqual([2]);
    expect([...list]).toEqual([1]);
  });
});
