import fc from 'fast-check';
import { fingerprint, firstMismatch, load, print, save, structuralEqual, Tensor } from 'irlens';
import ndarray from 'ndarray';
import { Tensor as OnnxTensor } from 'onnxruntime-common';
import { expectDifferent, expectSame, refusal } from './support.js';

const ofBytes = (dtype: string, size: number, ...bytes: number[]) =>
  new Tensor({ data: Uint8Array.from(bytes), shape: [size], dtype });

describe('reading elements', () => {
  test.each([
    ['int4', [0x8f, 0x07], [-1, -8, 7]],
    ['uint1', [0b101], [1, 0, 1]],
    ['bool', [1, 0], [1, 0]],
    ['float16', [0xff, 0x7b, 1, 0, 0, 0xfc, 0, 0x80], [65504, 2 ** -24, -Infinity, -0]],
    ['bfloat16', [0xc0, 0x3f, 0xc0, 0x7f], [1.5, NaN]],
    ['float8_e3m4', [0x6f, 0x70, 1], [15.5, Infinity, 2 ** -6]],
    ['float8_e4m3', [0x77, 0x78, 0x79], [240, Infinity, NaN]],
    ['float8_e4m3fn', [0x7e, 0xff, 1], [448, NaN, 2 ** -9]],
    ['float8_e4m3fnuz', [0x7f, 0x80], [240, NaN]],
    ['float8_e4m3b11fnuz', [0x7f, 0x80], [30, NaN]],
    ['float8_e5m2', [0x7b, 0xfc], [57344, -Infinity]],
    ['float8_e5m2fnuz', [0x7f, 0x80, 1], [57344, NaN, 2 ** -17]],
    ['float8_e8m0fnu', [127, 0, 255], [1, 2 ** -127, NaN]],
    ['float6_e2m3fn', [0x5f, 0x08], [7.5, -0.125]],
    ['float6_e3m2fn', [0x5f, 0x08], [28, -0.0625]],
    ['float4_e2m1fn', [0x79], [6, -0.5]],
    ['uint64', Array(8).fill(255), [2n ** 64n - 1n]],
    ['int64', Array(8).fill(255), [-1]],
  ])('%s is decoded, and survives a save', (dtype, bytes, numbers) => {
    const tensor = ofBytes(dtype, numbers.length, ...bytes);
    expect(tensor.toArray()).toEqual(numbers);
    expect(numbers.map((_, i) => tensor.get(i))).toEqual(numbers);
    expectSame(load(save(tensor)), tensor);
  });

  test('lanes are innermost, and count towards the limit', () => {
    const tensor = ofBytes('int8x2', 2, 1, 2, 3, 4);
    expect(tensor.toArray({ limit: 3 })).toEqual([1, 2, 3]);
    expect(tensor.get(1, 0)).toBe(3);
  });

  test('a vast broadcast can be read only in part', () => {
    const tensor = new Tensor({ data: Int8Array.of(5), shape: [2 ** 35], strides: [0] });
    expect(tensor.toArray({ limit: 2 })).toEqual([5, 5]);
    expect(tensor.get(2 ** 34)).toBe(5);
    expect(refusal(() => tensor.toArray()).code).toBe('limit');
  });

  test.each([[[]], [[2]], [[-1]], [[0.5]], [[0, 0]]])('the index %j is refused', (index) => {
    expect(refusal(() => ofBytes('int8', 2, 1, 2).get(...index)).code).toBe('bad-argument');
  });
});

describe('views', () => {
  test('any view of packed bits equals its compact copy', () => {
    const axis = fc.tuple(fc.integer({ min: 0, max: 3 }), fc.integer({ min: -3, max: 3 }));
    const buffer = fc.uint8Array({ minLength: 40, maxLength: 40 });
    const width = fc.constantFrom(1, 2, 3, 4, 6, 8);
    const property = fc.property(
      fc.array(axis, { maxLength: 3 }),
      buffer,
      width,
      (axes, data, bits) => {
        const shape = axes.map(([size]) => size);
        const strides = axes.map(([, stride]) => stride);
        const dtype = `uint${bits}`;
        let starts = [160];
        for (const [size, stride] of axes) {
          starts = starts.flatMap((at) =>
            Array.from({ length: size }, (_, i) => at + i * stride * bits),
          );
        }
        const copy = new Uint8Array(40);
        for (let to = 0; to < starts.length * bits; to++) {
          const from = starts[Math.floor(to / bits)] + (to % bits);
          copy[to >> 3] |= ((data[from >> 3] >> (from & 7)) & 1) << (to & 7);
        }
        const view = new Tensor({ data, shape, strides, dtype, byteOffset: 20 });
        const compact = new Tensor({ data: copy, shape, dtype });
        expectSame(view, compact);
        expect(view.toArray()).toEqual(compact.toArray());
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('bits after the last element do not count', () => {
    expectSame(ofBytes('float4_e2m1fn', 1, 0x3f), ofBytes('float4_e2m1fn', 1, 0x30));
    expectDifferent(ofBytes('float4_e2m1fn', 1, 0x3f), ofBytes('float4_e2m1fn', 1, 0x2f));
    expectSame(ofBytes('int4', 1, 0xf3), ofBytes('int4', 1, 0x03));
    expectDifferent(ofBytes('int4', 1, 0xf3), ofBytes('int4', 1, 0xf2));
  });

  test('a loaded tensor keeps such bits, as in TVM', () => {
    const dump = JSON.parse(save(ofBytes('int4', 1, 0x03)));
    const node = dump.nodes.at(-1);
    const bytes = Buffer.from(node.data, 'base64');
    node.data = bytes.fill(0xf3, bytes.length - 1).toString('base64');
    const mismatch = firstMismatch(load(JSON.stringify(dump)), ofBytes('int4', 1, 0x03));
    expect(mismatch.reason).toMatch(/unused bits/);
  });

  test.each([
    { shape: [5] },
    { shape: [-1] },
    { shape: [2], strides: [4] },
    { shape: [2], strides: [-1] },
    { shape: [4], byteOffset: 1 },
    { shape: [0], byteOffset: 17 },
    { shape: [1], dtype: 'float16' },
    { shape: [1], dtype: 'int32xvscalex4' },
  ])('%j is refused for four int32s', (view) => {
    expect(refusal(() => new Tensor({ data: new Int32Array(4), ...view })).code).toBe('bad-tensor');
  });

  test.each([
    ['shrunk', (buffer) => buffer.resize(4)],
    ['detached', (buffer) => structuredClone(buffer, { transfer: [buffer] })],
  ])('a buffer that was %s is refused at use, with the path', (_name, spoil) => {
    const buffer = new ArrayBuffer(16, { maxByteLength: 16 });
    const tensor = Tensor.from(new Int32Array(buffer, 8, 2));
    spoil(buffer);
    const error = refusal(() => fingerprint({ weights: [tensor] }));
    expect([error.code, String(error.path)]).toEqual(['bad-tensor', '<root>["weights"][0]']);
    expect(refusal(() => tensor.get(0)).code).toBe('bad-tensor');
    expect(structuralEqual(1, 1)).toBe(true);
  });
});

describe('Tensor.from', () => {
  const items = [1, 2, 3, 4, 5, 6];

  test.each([
    ['float32', Float32Array.from(items)],
    ['int64', BigInt64Array.from(items, BigInt)],
    ['uint8', Buffer.from(items)],
    ['float64', items],
  ])('follows the strides and offset of an ndarray of %s', (dtype, data) => {
    const array = ndarray(data, [2, 3]);
    const tensor = Tensor.from(array.lo(0, 1).step(-1, 1).transpose(1, 0));
    expect([tensor.dtype, tensor.shape, tensor.toArray()]).toEqual([dtype, [2, 2], [5, 2, 6, 3]]);
    expect(Tensor.from(array.pick(1, 2)).get()).toBe(6);
    expect(Tensor.from(array.lo(2, 3)).toArray()).toEqual([]);
  });

  test.each([
    ['float32', [1.5, 2], [1.5, 2]],
    ['int64', [-1n, 2n ** 60n], [-1, 2n ** 60n]],
    ['bool', [true, false], [1, 0]],
    ['float16', Uint16Array.of(0x3c00, 0xc000), [1, -2]],
    ['int4', Uint8Array.of(0x7f), [-1, 7]],
  ])('reads an onnxruntime tensor of %s', (type, data, numbers) => {
    const tensor = Tensor.from(new OnnxTensor(type, data, [1, 2]));
    expect([tensor.dtype, tensor.shape, tensor.toArray()]).toEqual([type, [1, 2], numbers]);
  });

  test('refuses what has no numbers to read', () => {
    const disposed = new OnnxTensor('int8', [1]);
    disposed.dispose();
    for (const [source, cause] of [
      [disposed, /disposed/],
      [new OnnxTensor('string', ['a']), /"string"/],
      [ndarray([1, 'a']), /item 1/],
      [{ data: [300], shape: [1], dtype: 'int8' }, /item 0/],
    ]) {
      expect(refusal(() => Tensor.from(source)).message).toMatch(cause);
    }
  });
});

test.each([
  [
    Tensor.from({ data: Float32Array.of(1, 0.1, 3, 4), shape: [2, 2] }),
    Tensor.from({ data: Float32Array.of(1, 0.2, 5, 4), shape: [2, 2] }),
    '2 of 4 elements differ, first at [0, 1]: 0.1 vs 0.2; the largest error is 2.0, at [1, 0]',
  ],
  [
    BigInt64Array.of(-(2n ** 63n)),
    BigInt64Array.of(2n ** 63n - 1n),
    'error is 18446744073709551615,',
  ],
  [Float64Array.of(0), Float64Array.of(-0), '0.0 vs -0.0; only the signs of zeros differ'],
  [
    ofBytes('float8_e5m2', 1, 0x7d),
    ofBytes('float8_e5m2', 1, 0x7e),
    'NaN (0x7d) vs NaN (0x7e); only NaN payloads differ',
  ],
  [Float32Array.of(NaN, 1), Float32Array.of(1, 2), 'is 1.0, at [1]; 1 is NaN on one side only'],
  [
    ofBytes('int4x2', 1, 0x81),
    ofBytes('int4x2', 1, 0x71),
    '[0] lane 1: -8 vs 7; the largest error is 15',
  ],
  [ofBytes('bool', 1, 1), ofBytes('bool', 1, 0), 'true vs false'],
  [
    ofBytes('int72', 1, ...Array(9).fill(0)),
    ofBytes('int72', 1, ...Array(8).fill(0), 1),
    'vs 0x010000000000000000',
  ],
])('a mismatch is explained in numbers (%#)', (lhs, rhs, words) => {
  expect(firstMismatch([lhs], [rhs]).reason).toContain(words);
});

test('float4 is printed and contrasted in the order that TVM stores it', () => {
  // TVM 0.27 stores [0.5, 1, 6, 0] as these bytes.
  const [a, b] = [0x70, 0x60].map(
    (last) => new Tensor({ data: Uint8Array.of(0x12, last), shape: [4], dtype: 'float4_e2m1fn' }),
  );
  expect(print(a)).toContain('[0.5, 1.0, 6.0, 0.0]');
  expect(firstMismatch(a, b).reason).toContain('[2]: 6.0 vs 4.0');
});
