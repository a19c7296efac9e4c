// Users store fingerprints as cache keys. If one of these changes, fix the code, not the digits.
import { DataType, Device, Dict, fingerprint, float, List, Shape } from 'irlens';
import { example } from './support.js';

test.each([
  ['before', '677353d3dd9566f66dd5c61104ad2eb7'],
  ['after', '3f247888102aa99e0e750038c4395bf2'],
  ['before-0.26', '09dd3798f978e628a3b949fa27144104'],
  ['before-0.25', '9241505078adcb1a5a75e117d89e45e1'],
])('the example %s keeps its fingerprint', (name, digits) => {
  expect(fingerprint(example(name))).toBe(digits);
});

test.each<[any, string]>([
  [null, '18bb58e687c722830d9b5ffa5193bb7f'],
  [true, '603a809f563fc7cfc1ce1230ca05d2f7'],
  [1, '903cb7bf196499bc343c1d7366391a39'],
  [2n ** 64n, 'd61822ffa65564e9e61fe596aebaed38'],
  [float(1), 'd4c48eaeb8771d20a1e9a468ae25c886'],
  [NaN, '3a56912336254c83f95325ea24780ebc'],
  ['é', 'da86e3d19c270964703baa14bbc39d3c'],
  [Uint8Array.of(1), '2d4e96add2fd3b6ae0a9926e1b7627d1'],
  [[1, 'a'], '371ba2610e609fafc5b8c19525c1884b'],
  [{ a: 1 }, '42585138efc977d8f2f0ff4af6ee98ad'],
  [new List([1]), 'f6d448c96b1ded2fde6a9ceb5128b67c'],
  [new Dict({ a: 1 }), 'deb296534986c71dc0215b7ca734ac72'],
  [new Shape([2]), 'bbd7646b43017df3e8ebafef09854f68'],
  [new DataType('int8'), 'ff60ba9d6cdeae03440d1ea3ccd546dc'],
  [new Device('cpu'), 'b319c29f2a0c59b3a76f11c30c4bd867'],
  [Int32Array.of(1), '5f479048dc38e4c60a41c49decf7ec7a'],
])('%p keeps its fingerprint', (value, digits) => {
  expect(fingerprint(value)).toBe(digits);
});
