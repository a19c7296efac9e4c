import fc from 'fast-check';
import { countStripes, StripeConfig, type StripeConfigInit, stripeIntervals } from 'irlens';
import { refusal } from './support.js';

const BILLION = 1_000_000_000;
const FIELDS = {
  shape: [1, 2, 3],
  extent: [2, 3, 4],
  strides: [3, 4, 5],
  order: [4, 5, 6],
  stripes: [5, 6, 7],
  offset: [6, 7, 8],
};

/** The counts in their order, as "3x2:4 3x3:16". */
const tally = (init: StripeConfigInit, slidingWindow = false) =>
  countStripes(new StripeConfig(init), { slidingWindow })
    .map(({ shape, count }) => `${shape.join('x')}:${count}`)
    .join(' ');

const axis = (shape: number, extent: number, stride: number, stripes?: number, offset = 0) => ({
  shape: [shape],
  extent: [extent],
  strides: [stride],
  stripes: stripes === undefined ? undefined : [stripes],
  offset: [offset],
});

describe('a stripe config', () => {
  test("keeps its six fields, and has TVM's hash", () => {
    const config = new StripeConfig(FIELDS);
    expect({ ...config }).toEqual(FIELDS);
    expect(config.hash()).toBe(3107995860559090954n);
  });

  test('equals a copy, but not its plain fields', () => {
    expect(new StripeConfig(FIELDS).equals(new StripeConfig(FIELDS))).toBe(true);
    expect(new StripeConfig(FIELDS).equals(FIELDS)).toBe(false);
  });

  test.each(Object.keys(FIELDS))('differs from one with another %s', (name) => {
    const other = new StripeConfig({ ...FIELDS, [name]: [1, 1, 1] });
    expect(new StripeConfig(FIELDS).equals(other)).toBe(false);
    expect(other.hash()).not.toBe(new StripeConfig(FIELDS).hash());
  });

  test.each([
    [0, -0],
    [0.1, Math.fround(0.1)],
  ])('takes the strides %p and %p for one float32', (...strides) => {
    const [a, b] = strides.map((stride) => new StripeConfig(axis(1, 1, stride)));
    expect(a.equals(b)).toBe(true);
    expect(a.hash()).toBe(b.hash());
  });

  test('derives a tiling from a shape and an extent', () => {
    expect({ ...new StripeConfig({ shape: [5, 4], extent: [8, 16] }) }).toMatchObject({
      strides: [5, 4],
      order: [1, 2],
      stripes: [2, 4],
      offset: [0, 0],
    });
  });

  test.each([
    ['overlap', axis(4, 16, 2), 7],
    ['start before the tensor', axis(13, 128, 13, undefined, -10), 11],
    ['leave gaps', axis(1, 10, 4), 3],
    ['stand still', axis(4, 16, 0.5), 1],
    ['go backwards', axis(4, 16, -4, undefined, 12), 4],
  ])('derives the number of stripes that %s', (_, init, stripes) => {
    expect(new StripeConfig(init).stripes).toEqual([stripes]);
  });

  test.each<[object, string]>([
    [{ extent: [1] }, 'extent has 1 number, but shape has 3'],
    [{ order: [] }, 'order has 0 numbers'],
    [{ shape: [1, -2, 3] }, 'shape[1] must be a whole number from 0 to 2147483647, not -2'],
    [{ extent: [1, 2, 2 ** 31] }, 'extent[2] must'],
    [{ stripes: [-1, 1, 1] }, 'stripes[0] must'],
    [{ offset: [0, NaN, 0] }, 'offset[1] must'],
    [{ offset: [0, 0.5, 0] }, 'offset[1] must'],
    [{ strides: [1, Infinity, 1] }, 'strides[1] must be a finite'],
    [{ strides: [NaN, 1, 1] }, 'strides[0] must be a finite'],
    [{ shape: undefined }, 'shape must be an array'],
    [{ order: [1, '2', 3] }, 'order[1] must be a number'],
    [{ stride: [1, 1, 1] }, '"stride"'],
    [{ shape: [2 ** 24 + 1, 1, 1], strides: undefined }, 'strides[0] cannot be derived'],
  ])('refuses %p by name', (change, message) => {
    const error = refusal(() => new StripeConfig({ ...FIELDS, ...change }));
    expect(error.code).toBe('bad-argument');
    expect(error.message).toContain(message);
  });
});

describe('counting', () => {
  const cube = { extent: [9, 9, 9], stripes: [3, 3, 3] };
  const fives = { shape: [5, 5], extent: [8, 8], stripes: [2, 2] };
  const window = { shape: [4, 4], strides: [2, 2] };

  test.each<[string, StripeConfigInit, string]>([
    ['an exact tiling has one shape', { ...cube, shape: [3, 3, 3] }, '3x3x3:27'],
    [
      'overlapping stripes count whole',
      { shape: [3, 3], extent: [10, 10], strides: [2, 2], stripes: [5, 5] },
      '2x2:1 2x3:4 3x2:4 3x3:16',
    ],
    [
      'an axis that is not cut may have stride 0',
      { ...cube, shape: [3, 3, 9], strides: [3, 3, 0], stripes: [3, 3, 1] },
      '3x3x9:9',
    ],
    ['the far edge cuts the last stripes', fives, '3x3:1 3x5:1 5x3:1 5x5:1'],
    ['a negative offset cuts the first stripes', { ...fives, offset: [-1, -2] }, '4x3:2 4x5:2'],
    [
      'both edges cut at once',
      { shape: [13, 7], extent: [128, 73], stripes: [11, 12], offset: [-10, -5] },
      '3x1:1 3x2:1 3x7:10 8x1:1 8x2:1 8x7:10 13x1:9 13x2:9 13x7:90',
    ],
    ['a fractional stride is truncated', axis(2, 5, 1.9, 5), '1:1 2:4'],
    ['two billion stripes are counted', axis(1, 2 * BILLION, 1), '1:2000000000'],
    ['stripes outside the extent cost nothing', axis(2, 3, 1, 2 * BILLION, -BILLION), '1:2 2:2'],
    ['so do stripes that span it', axis(2 * BILLION, 1, -1, 2 * BILLION), '1:2000000000'],
    ['so do stripes that stand still', axis(4, 3, 0, 2 * BILLION), '3:2000000000'],
  ])('%s', (_, init, expected) => {
    expect(tally(init)).toBe(expected);
  });

  test.each<[string, StripeConfigInit, string]>([
    [
      'adds one stride at each step',
      { ...window, extent: [16, 16], stripes: [7, 7] },
      '2x2:36 2x4:6 4x2:6 4x4:1',
    ],
    [
      'may enter from outside',
      { ...window, extent: [8, 8], stripes: [6, 3], offset: [-5, 0] },
      '1x2:4 1x4:2 2x2:6 2x4:3',
    ],
    ['adds no more than its shape', axis(2, 20, 5, 4), '2:4'],
    ['adds nothing as it goes backwards', axis(4, 16, -4, 4, 12), '4:1'],
    [
      'may take a billion steps to enter',
      axis(BILLION, BILLION, 1, undefined, -BILLION),
      '1:1000000000',
    ],
  ])('a sliding window %s', (_, init, expected) => {
    expect(tally(init, true)).toBe(expected);
  });

  test('a count becomes a bigint where a number would round', () => {
    const count = (...extent: number[]) =>
      countStripes({ shape: extent.map(() => 1), extent })[0].count;
    expect(count(6361, 69431, 20394401)).toBe(Number.MAX_SAFE_INTEGER);
    expect(count(2 ** 26, 2 ** 27)).toBe(2n ** 53n);
    expect(count(...Array<number>(100).fill(2 ** 31 - 1))).toBe((2n ** 31n - 1n) ** 100n);
  });

  const repeated = (rank: number, shape: number, extent: number) => ({
    shape: Array<number>(rank).fill(shape),
    extent: Array<number>(rank).fill(extent),
  });

  test.each([
    ['a billion sizes on one axis', axis(BILLION, BILLION, 1, BILLION)],
    ['two sizes on each of 64 axes', repeated(64, 2, 3)],
    ['a count of a million digits', repeated(120_000, 1, BILLION)],
    ['more derived stripes than an int32 holds', axis(1, 2 * BILLION, 1, undefined, -BILLION)],
  ])('refuses %s', (_, init) => {
    expect(refusal(() => countStripes(init)).code).toBe('limit');
  });

  test('an empty axis empties a result that would be too large', () => {
    const huge = [BILLION, BILLION];
    expect(tally({ shape: huge, extent: [BILLION, 0], strides: [1, 1], stripes: huge })).toBe('');
  });
});

describe('intervals', () => {
  test('stop at the limit, and keep their indices and total', () => {
    expect(stripeIntervals(axis(2, BILLION, 2, BILLION, -1001), { limit: 2 })).toEqual([
      {
        intervals: [
          { index: 500, start: 0, end: 1 },
          { index: 501, start: 1, end: 3 },
        ],
        total: 500_000_001,
      },
    ]);
  });

  test('are bounded whatever the limit', () => {
    const list = (limit?: number) => stripeIntervals(axis(1, BILLION, 1), { limit });
    expect(list()[0].intervals).toHaveLength(1000);
    expect(refusal(() => list(Infinity)).code).toBe('limit');
    expect(refusal(() => list(-1)).code).toBe('bad-argument');
  });
});

describe('against brute force', () => {
  const anyAxis = fc.record({
    shape: fc.nat(9),
    extent: fc.nat(16),
    strides: fc.integer({ min: -12, max: 24 }).map((halves) => halves / 2),
    stripes: fc.nat(9),
    offset: fc.integer({ min: -12, max: 14 }),
  });
  type Axis = typeof anyAxis extends fc.Arbitrary<infer Value> ? Value : never;

  function cellByCell({ shape, extent, strides, stripes, offset }: Axis, sliding: boolean) {
    const intervals = [];
    let previousEnd = -Infinity;
    for (let index = 0; index < stripes; index++) {
      const start = offset + index * Math.trunc(strides);
      const cells = [...Array(extent).keys()].filter(
        (cell) => cell >= start && cell < start + shape && cell >= previousEnd,
      );
      if (cells.length > 0)
        intervals.push({ index, start: cells[0], end: cells[0] + cells.length });
      if (sliding) previousEnd = start + shape;
    }
    return intervals;
  }

  test.each([false, true])('counts and intervals agree, with sliding %p', (slidingWindow) => {
    const property = fc.property(fc.array(anyAxis, { minLength: 1, maxLength: 3 }), (axes) => {
      const field = (name: keyof Axis) => axes.map((one) => one[name]);
      const config = new StripeConfig({
        shape: field('shape'),
        extent: field('extent'),
        strides: field('strides'),
        stripes: field('stripes'),
        offset: field('offset'),
      });
      const lists = axes.map((one) => cellByCell(one, slidingWindow));
      expect(stripeIntervals(config, { slidingWindow })).toEqual(
        lists.map((intervals) => ({ intervals, total: intervals.length })),
      );

      // Every size is one digit, so a shape is a string that sorts as it does.
      let shapes = [''];
      for (const list of lists) {
        shapes = shapes.flatMap((shape) => list.map(({ start, end }) => shape + (end - start)));
      }
      expect(countStripes(config, { slidingWindow })).toEqual(
        [...new Set(shapes)].sort().map((shape) => ({
          shape: [...shape].map(Number),
          count: shapes.filter((other) => other === shape).length,
        })),
      );
    });
    fc.assert(property, { seed: 20_260_402, numRuns: 1500 });
  });
});
