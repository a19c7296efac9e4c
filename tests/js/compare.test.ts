import {
  assertStructuralEqual,
  diff,
  fingerprint,
  functions,
  load,
  save,
  structuralEqual,
  structuralHash,
} from 'irlens';
import {
  example,
  expectDifferent,
  expectSame,
  int,
  intImm,
  loadFixture,
  loadNodes,
  map,
  PAIRING,
  refusal,
  string,
  variable,
} from './support.js';

test('renaming is no difference, and an edit is one', () => {
  expectSame(example('before'), example('renamed'));
  expectDifferent(example('before'), example('after'));
});

test('mapFreeVars pairs free variables, one to one and of one type', () => {
  const [x, y, z] = ['x', 'y', 'z'].map((name) => variable(name));
  const options = { mapFreeVars: true };
  expectDifferent(x, y);
  expectSame([x, x], [y, y], options);
  expectDifferent([x, x], [y, z], options);
  expectDifferent(x, variable('x', 'int64'), options);
});

test('mapKeyVars pairs keys, but still compares their values', () => {
  const keyed = (value: number) => new Map([[variable('x'), value]]);
  expect(structuralEqual(keyed(1), keyed(1), { mapFreeVars: true })).toBe(false);
  expectSame(keyed(1), keyed(1), PAIRING);
  expectDifferent(keyed(1), keyed(2), PAIRING);
});

test('skipTensorContent still compares shape and data type', () => {
  const options = { skipTensorContent: true };
  expectDifferent(Int8Array.of(1), Int8Array.of(2));
  expectSame(Int8Array.of(1), Int8Array.of(2), options);
  expectDifferent(Int8Array.of(1), Int8Array.of(1, 1), options);
  expectDifferent(Int8Array.of(1), Int16Array.of(1), options);
});

test('ignoreIntWidth still compares the value', () => {
  const options = { ignoreIntWidth: true };
  expectDifferent(intImm(2), intImm(2, 'int64'));
  expectSame(intImm(2), intImm(2, 'int64'), options);
  expectDifferent(intImm(2), intImm(3, 'int64'), options);
});

test('ignoreAttrs leaves out the named attributes only', () => {
  const attrs = (name: string, value: number) =>
    loadNodes(string(name), int(value), map(0, 1), { type: 'ir.DictAttrs', data: { __dict__: 2 } });
  const options = { ignoreAttrs: ['tag'] };
  expectDifferent(attrs('tag', 1), attrs('tag', 2));
  expectSame(attrs('tag', 1), attrs('tag', 2), options);
  expectDifferent(attrs('tags', 1), attrs('tags', 2), options);
});

test.each<any>([{ mapFreeVar: true }, { mapFreeVars: 'no' }, { ignoreAttrs: 'tag' }, true])(
  'the options %j are refused',
  (options) => {
    expect(refusal(() => structuralEqual(1, 1, options)).code).toBe('bad-argument');
  },
);

test("TVM's hash is unsigned and 64 bits wide", () => {
  for (let i = 0; i < 16; i++) {
    const hash = structuralHash([String(i)]);
    expect(hash).toBe(BigInt.asUintN(64, hash));
  }
});

test('a free variable has the fingerprint of its reloaded copy', () => {
  const x = variable('x');
  expect(fingerprint(load(save(x)))).toBe(fingerprint(x));
});

test('assertStructuralEqual names the reason, the function and the place', () => {
  expect(assertStructuralEqual(example('before'), example('renamed'))).toBeUndefined();
  const error = refusal(() => assertStructuralEqual(example('before'), example('after')));
  expect(error.code).toBe('not-equal');
  expect(error.message).toMatch(/0\.125 vs float32 0\.25\n.*"leaky_relu"\n.*<root>\.functions/);
  expect(error.path?.value).toBe(0.125);
});

describe.each([
  ['today', () => example('before')],
  ['an older release', () => loadFixture('legacy/relax-recursion.json.gz')],
])('a module of %s whose table of functions is held twice', (_, loaded) => {
  test.each<[string, (module) => unknown[]]>([
    ['by another module', (module) => [module, module.with({})]],
    ['before it', (module) => [module.functions, module]],
    ['after it', (module) => [module, module.functions]],
  ])('%s has digests that other holders of its functions do not change', (_, holders) => {
    const [plain, held] = [loaded(), loaded()];
    save([...functions(held).values()]);
    expectSame(holders(plain), holders(held), PAIRING);
  });
});

test.each([7, 2 ** 31, 2 ** 53 - 1, -(2 ** 40)])('an enum member numbered %d is itself', (data) => {
  const member = (data: number) => loadNodes({ type: 'ffi.IntEnum', data });
  expectSame(member(data), member(data));
  expect(diff(member(data), member(data)).changes).toEqual([]);
  expectSame(new Map([[member(data), 1]]), new Map([[member(data), 1]]));
  expectDifferent(member(data), member(data - 1));
});
