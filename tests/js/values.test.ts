import { runInNewContext } from 'node:vm';
import {
  DataType,
  Device,
  Dict,
  fingerprint,
  Float,
  float,
  List,
  load,
  save,
  saveBytes,
  Shape,
  structuralEqual,
  Tensor,
} from 'irlens';
import { expectDifferent, expectSame, refusal } from './support.js';

const roundTrip = (value: any) => load(save(value));

describe('integers', () => {
  const edges = [29n, 31n, 32n, 53n, 63n, 64n, 127n, 200n].flatMap((bits) =>
    [-1n, 0n, 1n].flatMap((step) => [2n ** bits + step, -(2n ** bits) + step]),
  );

  test.each(edges)('%s reads back exactly, as a number when that is safe', (value) => {
    const expected = Number.isSafeInteger(Number(value)) ? Number(value) : value;
    expect(roundTrip(value)).toBe(expected);
    expectSame(value, expected);
    expectDifferent(value, value + 1n);
  });

  test('a whole number past the safe range is a float', () => {
    expectSame(2 ** 53, float(2 ** 53));
    expectDifferent(2 ** 53, 2n ** 53n);
  });
});

describe('floats', () => {
  test.each([0.5, -0, NaN, Infinity, -Infinity, 5e-324, 1e300])(
    '%p reads back as itself',
    (value) => {
      expect(roundTrip(value)).toBe(value);
      expectSame(value, float(value));
    },
  );

  test('a whole float keeps its mark', () => {
    expect(roundTrip(float(1))).toStrictEqual(new Float(1));
    expect([String(float(1)), +float(1)]).toEqual(['1.0', 1]);
  });

  test('the payload of a NaN does not count', () => {
    expectSame(new Float64Array(BigUint64Array.of(0xfff8000000000001n).buffer)[0], NaN);
  });
});

describe('strings', () => {
  test.each(['', 'a\0b', '"\\\n', 'é€😀', '\ufeffx', 'long '.repeat(2000)])(
    'string %# reads back as itself',
    (text) => {
      expect(roundTrip(text)).toBe(text);
    },
  );

  test('lone surrogates are told apart', () => {
    expectDifferent('\ud800', '\ud801');
    expectDifferent('\ud800', '\ufffd');
  });

  test.each([
    [[0x80]],
    [[0xe9]],
    [[0xed, 0xa0, 0xbd, 0xed, 0xb8, 0x80]],
    [[0xf4, 0x90, 0x80, 0x80]],
  ])('the bytes %j, which are no text, read as themselves', (bytes) => {
    const [head, tail] = save('@')
      .split('@')
      .map((text) => Buffer.from(text));
    expect([...load(Buffer.concat([head, Buffer.from(bytes), tail]))]).toEqual(bytes);
  });

  test('a lone surrogate survives saving', () => {
    expect(load(saveBytes('a\ud800'))).toBe('a\ud800');
    expect(roundTrip('a\ud800')).toBe('a\ud800');
  });

  test('a lone surrogate survives in the text of a dump', () => {
    expect(load(save('x').replace('"x"', '"\udc00"'))).toBe('\udc00');
  });
});

test('values that look alike but are of different kinds all differ', () => {
  const values = [
    null,
    false,
    true,
    0,
    1,
    -0,
    float(0),
    float(1),
    '',
    '1',
    new Uint8Array(),
    Uint8Array.of(49),
    [],
    [1],
    new List([1]),
    new Shape([1]),
    {},
    new Dict(),
    Int8Array.of(1),
    Int32Array.of(1),
    new DataType('int8'),
    'int8',
    new Device('cpu'),
  ];
  values.forEach((a, i) => {
    expect(values.map((b) => structuralEqual(a, b))).toEqual(values.map((_, k) => k === i));
  });
  expect(new Set(values.map((value) => fingerprint(value))).size).toBe(values.length);
});

test('undefined and a hole in an array are None', () => {
  expectSame(undefined, null);
  expectSame(new Array(1), [null]);
});

test.each<[string, any]>([
  ['List', new List([1, 'a'])],
  ['Dict', new Dict({ a: 1 })],
  ['Shape', new Shape([2, 2n ** 62n])],
  ['DataType', new DataType('int8x4')],
  ['Device', new Device('cuda', 1)],
  ['Uint8Array', Uint8Array.of(0, 255)],
  ['Tensor', new Tensor({ data: Float32Array.of(1, 2), shape: [2, 1] })],
  ['bfloat16 Tensor', new Tensor({ data: Uint16Array.of(1), shape: [], dtype: 'bfloat16' })],
])('a %s reads back in its own class', (_name, value) => {
  expect(roundTrip(value)).toStrictEqual(value);
  expectSame(roundTrip(value), value);
});

test('data types and devices show their parts', () => {
  expect(new DataType('float16x4')).toMatchObject({ code: 2, bits: 16, lanes: 4 });
  expect(new Device('cuda:1')).toEqual(new Device(2, 1));
  expect(String(new Device(2, 1))).toBe('cuda:1');
});

test('a container that has changed is read again', () => {
  const list = new List([1]);
  expectSame(list, new List([1]));
  list.push(2);
  expectSame(list, new List([1, 2]));
});

describe('maps', () => {
  test('an object equals a Map, whatever the order', () => {
    expectSame(
      { a: 1, b: 2 },
      new Map([
        ['b', 2],
        ['a', 1],
      ]),
    );
    expectSame(Object.assign(Object.create(null), { a: 1 }), { a: 1 });
  });

  test('1 and 1n are one key, and the last wins', () => {
    expectSame(
      new Map<any, string>([
        [1, 'a'],
        [1n, 'b'],
      ]),
      new Map([[1, 'b']]),
    );
    expectDifferent(new Map([[1, 'a']]), { 1: 'a' });
  });

  test('a loaded Map is ordered and read-only', () => {
    const loaded = roundTrip({ b: 1, a: 2 });
    expect([...loaded.keys()]).toEqual(['b', 'a']);
    for (const method of ['set', 'delete', 'clear']) {
      expect(refusal(() => loaded[method]('a')).code).toBe('read-only');
    }
  });
});

describe('tensors', () => {
  const data = Int32Array.of(1, 2, 3, 4);

  test('a typed array has one dimension', () => {
    expectSame(data, new Tensor({ data, shape: [4] }));
    expectDifferent(data, new Tensor({ data, shape: [2, 2] }));
  });

  test('a view equals its compact copy', () => {
    expectSame(
      new Tensor({ data, shape: [2, 2], strides: [1, 2] }),
      new Tensor({ data: Int32Array.of(1, 3, 2, 4), shape: [2, 2] }),
    );
    expectSame(new Tensor({ data, shape: [2], byteOffset: 8 }), data.subarray(2));
  });

  test('a view may not reach outside its data', () => {
    expect(refusal(() => fingerprint(new Tensor({ data, shape: [5] }))).code).toBe('bad-tensor');
  });
});

test.each([
  '[1, [2]]',
  '({ a: {} })',
  'new Map([[1, 2]])',
  'Uint8Array.of(1)',
  'Float32Array.of(1)',
])('%s from another realm is the same value', (source) => {
  expectSame(runInNewContext(source), new Function(`return ${source}`)());
});

test.each<[string, any]>([
  ['function', () => 1],
  ['symbol', Symbol()],
  ['Date', new Date(0)],
  ['Set', new Set()],
])('a %s is refused with its path', (name, value) => {
  const error = refusal(() => fingerprint({ a: [0, value] }));
  expect([error.code, String(error.path)]).toEqual(['bad-value', '<root>["a"][1]']);
  expect(error.message).toContain(name);
});

test('a cycle is refused where it closes', () => {
  const loop: any[] = [0];
  loop.push({ back: loop });
  const error = refusal(() => structuralEqual(loop, loop));
  expect([error.code, String(error.path)]).toEqual(['cycle', '<root>[1]["back"]']);
});

test.each<[string, () => unknown]>([
  ['a float of a string', () => float('1' as any)],
  ['a Shape of fractions', () => new Shape([1.5])],
  ['an unknown Device', () => new Device('abacus')],
  ['a List of a number', () => new List(3 as any)],
  ['a Dict of items that are not pairs', () => new Dict([1] as any)],
  ['a Tensor of nothing', () => new Tensor(undefined as any)],
  ['a Tensor from null', () => Tensor.from(null as any)],
  ['a Tensor of a plain array', () => new Tensor({ data: [1] as any, shape: [1] })],
  [
    'a Tensor with too few strides',
    () => new Tensor({ data: Int8Array.of(1), shape: [1], strides: [] }),
  ],
])('%s is a bad argument', (_name, make) => {
  expect(refusal(make).code).toBe('bad-argument');
});
