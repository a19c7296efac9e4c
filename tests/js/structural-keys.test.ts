import {
  Dict,
  fingerprint,
  firstMismatch,
  load,
  save,
  structuralEqual,
  structuralHash,
  StructuralKey,
  StructuralMap,
  StructuralSet,
} from 'irlens';
import { func, v } from './toy-ir';

const record = (last) => ({ first: [1, 2], second: [3, { last }] });
const reordered = (last) => ({ second: [3, { last }], first: [1, 2] });
const key = (value) => new StructuralKey(value);

test('entry order does not count, and a nested value does', () => {
  expect(structuralEqual(record(4), reordered(4))).toBe(true);
  expect(structuralHash(record(4))).toBe(structuralHash(reordered(4)));
  expect(firstMismatch(record(4), reordered(4))).toBeNull();
  expect(structuralHash(record(4))).not.toBe(structuralHash(record(5)));
  expect(String(firstMismatch(record(4), record(5)).lhs)).toBe('<root>["second"][1]["last"]');
});

test('Dicts compare like Maps, but never equal one', () => {
  const dict = new Dict(record(4));
  expect(structuralEqual(dict, new Dict(reordered(4)))).toBe(true);
  expect(structuralHash(dict)).toBe(structuralHash(new Dict(reordered(4))));
  expect(firstMismatch(dict, new Dict(record(5)))).not.toBeNull();
  expect(structuralEqual(dict, record(4))).toBe(false);
  expect(structuralHash(dict)).not.toBe(structuralHash(record(4)));
});

test('a key has its value, its hash, and structural equality', () => {
  const value = record(4);
  expect(key(value).key).toBe(value);
  expect(key(value).hash).toBe(structuralHash(value));
  expect(key(value).equals(key(reordered(4)))).toBe(true);
  expect(key(value).equals(key(record(5)))).toBe(false);
});

test('equal keys in an IR Map collapse, and the last value wins', () => {
  const map = new Map([
    [key(record(4)), 'a'],
    [key(reordered(4)), 'b'],
    [key(record(5)), 'c'],
  ]);
  const expected = (first) =>
    new Map([
      [key(record(5)), 'c'],
      [key(record(4)), first],
    ]);
  expect(structuralEqual(map, expected('b'))).toBe(true);
  expect(fingerprint(map)).toBe(fingerprint(expected('b')));
  expect(firstMismatch(map, expected('a')).lhs.value).toBe('b');

  const loaded = load(save(map));
  expect([...loaded.values()]).toEqual(['b', 'c']);
  expect([...loaded.keys()][0].equals(record(4))).toBe(true);
  expect(structuralEqual(loaded, map)).toBe(true);
});

test('a StructuralMap takes bare values and keys alike', () => {
  const map = new StructuralMap([
    [key(record(4)), 1],
    [reordered(4), 2],
    [record(5), 3],
  ]);
  expect([map.size, map.get(record(4)), map.get(key(record(5))), map.get(record(6))]).toEqual([
    2,
    2,
    3,
    undefined,
  ]);
  expect([map.delete(reordered(4)), map.delete(record(4)), map.has(record(4)), map.size]).toEqual([
    true,
    false,
    false,
    1,
  ]);
  expect(structuralEqual(map, new StructuralMap([[reordered(5), 3]]))).toBe(true);
  map.clear();
  expect(map.has(record(5))).toBe(false);
});

test('tensor contents are part of a key', () => {
  const [a, b] = [Float32Array.of(1, 2, 3), Float32Array.of(1, 2, 4)];
  expect(structuralEqual(a, b, { skipTensorContent: true })).toBe(true);
  expect(key(a).equals(key(b))).toBe(false);
  expect(new StructuralSet([a, b, a.slice()]).size).toBe(2);
});

test('a set merges renamed functions, and keeps apart what only shares a digest', () => {
  const identity = (x) => func([x], x);
  expect(new StructuralSet([identity(v('x')), identity(v('y'))]).size).toBe(1);
  expect(fingerprint(v('x'))).toBe(fingerprint(v('x')));
  expect(new StructuralSet([v('x'), v('x')]).size).toBe(2);
  expect(new StructuralSet([0, -0, 0n, NaN, NaN]).size).toBe(3);
});
