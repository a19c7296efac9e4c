import {
  assertStructuralEqual,
  fingerprint,
  firstMismatch,
  functions,
  load,
  save,
  structuralEqual,
} from 'irlens';
import {
  array,
  example,
  expectDifferent,
  expectSame,
  graph,
  int,
  intImm,
  refusal,
  variable,
} from './support.js';

const DEPTH = 200_000;

function nest(leaf: unknown, depth: number, wrap: (inner: any) => any): any {
  let value = leaf;
  for (let i = 0; i < depth; i++) value = wrap(value);
  return value;
}

/** The arena keeps 16 MiB, or four times its largest recent call; this passes both. */
function evict(): void {
  const text = save('x'.repeat(2 ** 21));
  for (let i = 0; i < 40; i++) load(text);
}

// First, because the large calls below raise how much the arena keeps.
test('values are still right after the arena has evicted them', () => {
  const module = example('before');
  const { params } = functions(module).get('main');
  const x = variable('x');
  const [digest, saved] = [fingerprint([params, x]), save(module)];
  evict();
  expectSame(example('renamed'), module);
  expect(firstMismatch(module, example('after'))!.lhs.value).toBe(0.125);
  evict();
  expect(fingerprint([params, x])).toBe(digest);
  expect(save(module)).toBe(saved);
  expect(functions(module).get('main').params).toBe(params);
  expect(structuralEqual(x, x)).toBe(true);
  expect(structuralEqual(x, variable('x'))).toBe(false);
});

test('200,000 levels load, compare, hash and save', () => {
  const loaded = load(graph([int(1), ...Array.from({ length: DEPTH }, (_, i) => array(i))]));
  expectSame(
    load(save(loaded)),
    nest(1, DEPTH, (inner) => [inner]),
  );
  const other = nest(2, DEPTH, (inner) => [inner]);
  const error = refusal(() => assertStructuralEqual(loaded, other));
  expect(error.path!.steps.length).toBe(DEPTH);
  expect(error.message.length).toBeLessThan(1000);
});

test.each<[string, (inner: any) => any]>([
  ['arrays', (inner) => [inner, inner]],
  ['maps', (inner) => ({ a: inner, b: inner })],
])('%s that double 100 times cost their size, not their 2^100 paths', (_name, wrap) => {
  const doubled = (leaf: number) => nest(intImm(leaf), 100, wrap);
  expectSame(load(save(doubled(1))), doubled(1));
  expectDifferent(doubled(1), doubled(2));
});
