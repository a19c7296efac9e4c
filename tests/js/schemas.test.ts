import {
  diff,
  fingerprint,
  firstMismatch,
  load,
  print,
  save,
  Schema,
  structuralEqual,
} from 'irlens';
import {
  example,
  exampleText,
  expectDifferent,
  expectSame,
  graph,
  refusal,
  string,
} from './support.js';

const schema = {
  format: 'irlens-schema',
  version: 1,
  tvm_version: '0.27.0',
  sticky_recursive: true,
  types: {
    'toy.Var': { kind: 'var', fields: [{ name: 'name', role: 'ignore', type: 'str' }] },
    'toy.Lambda': { kind: 'tree', fields: [{ name: 'param', role: 'def' }, { name: 'body' }] },
    'toy.Opaque': {},
  },
};

/** The identity function, or with `body` 0 one that returns a string. */
const lambda = (name: string, body = 1) =>
  graph([
    string(name),
    { type: 'toy.Var', data: { name: 0 } },
    { type: 'toy.Lambda', data: { param: 1, body } },
  ]);

test('values of two releases cannot be compared or mixed', () => {
  const [a, b] = [example('before'), example('before-0.26')];
  for (const action of [
    () => structuralEqual(a, b),
    () => firstMismatch(a, b),
    () => save([a, b]),
  ]) {
    expect(refusal(action)).toMatchObject({
      code: 'schema-mismatch',
      message: expect.stringMatching(/0\.27.*0\.26.*diff/),
    });
  }
});

test("a custom schema's roles decide the verdict", () => {
  const x = load(lambda('x'), { schema });
  expectSame(x, load(lambda('y'), { schema }));
  expectDifferent(x, load(lambda('x', 0), { schema }));
});

describe('a type whose children name a field twice', () => {
  const children = [{ field: 'item' }, { field: 'item' }];
  const types = {
    ...schema.types,
    'toy.Twice': { kind: 'tree', fields: [{ name: 'item' }], children },
  };
  const nested = (depth: number, bottom: object = { type: 'toy.Var', data: { name: 0 } }): any => {
    const levels = Array.from({ length: depth }, (_, i) => ({
      type: 'toy.Twice',
      data: { item: i + 1 },
    }));
    return load(graph([string('x'), bottom, ...levels]), { schema: { ...schema, types } });
  };

  test('has digests that other holders of that field do not change', () => {
    const [plain, held] = [nested(1), nested(1)];
    save([held.item]);
    expectSame(plain, held, { mapFreeVars: true });
  });

  test('costs its size when nested', () => {
    expectSame(nested(200), nested(200), { mapFreeVars: true });
    expectDifferent(nested(200, string('a')), nested(200, string('b')));
  });

  test('shows that field, and an edit in it, once', () => {
    const [a, b] = ['a', 'b'].map((text) => nested(200, string(text)));
    expect(print(a).match(/item=/g)).toHaveLength(200);
    expect(diff(a, b).changes.map((change) => change.hidden)).toEqual([false]);
  });
});

test("a schema may be text, bytes or a loaded node's own", () => {
  const x = load(lambda('x'), { schema });
  for (const form of [JSON.stringify(schema), Buffer.from(JSON.stringify(schema)), x.schema]) {
    expectSame(load(save(x), { schema: form }), x);
  }
});

test('a custom schema does not affect later loads', () => {
  load(lambda('x'), { schema });
  expect(refusal(() => load(lambda('x'))).code).toBe('unknown-type');
});

test('a type with no kind loads, but cannot be hashed', () => {
  const opaque = load(graph([{ type: 'toy.Opaque', data: {} }]), { schema });
  expect(refusal(() => fingerprint(opaque)).code).toBe('not-comparable');
});

const circular: any = {};
circular.types = circular;

test.each([
  ['cut short', '{"format"'],
  ['of another format', {}],
  ['circular', circular],
])('a schema that is %s is refused', (_name, bad) => {
  expect(refusal(() => load(exampleText('before'), { schema: bad })).code).toBe('bad-schema');
});

test('a Schema comes from a loaded node, and cannot be constructed', () => {
  expect(example('before').schema).toBeInstanceOf(Schema);
  expect(refusal(() => new (Schema as any)(9999)).code).toBe('bad-argument');
});
