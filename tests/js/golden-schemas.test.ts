// Users store schema files. If one of these fails, fix the code, not the file or the verdict.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type CompareOptions,
  fingerprint,
  load,
  loadFile,
  structuralEqual,
  structuralHash,
} from 'irlens';
import { goldenText } from './golden-values.js';
import { legacyGraph, object, text } from './legacy-support.js';
import { fixturePath, refusal, ROOT } from './support.js';

const frozen = JSON.parse(goldenText('fingerprints.json')).schemas;
const digestsOf = (value: any, options?: CompareOptions) =>
  `${fingerprint(value, options)} ${structuralHash(value, options)}`;

test('an exported schema gives the same verdicts and digests', () => {
  const schema = goldenText('schemas/exported.json');
  const kernels = loadFile(fixturePath('golden/schemas/exported-dump.json.gz'), { schema });
  expect(structuralEqual(kernels.get('before'), kernels.get('renamed'))).toBe(true);
  expect(structuralEqual(kernels.get('before'), kernels.get('after'))).toBe(false);
  expect(digestsOf(kernels)).toBe(frozen.exported);
});

test('a schema with only a base and types takes the rest from its base', () => {
  const schema = goldenText('schemas/based.json');
  const tile = (size: number) =>
    load(legacyGraph('0.16.0', [object('my.Tile', { size })]), { schema });
  expect(tile(4).schema.release).toBe('0.16');
  expect(structuralEqual(tile(4), tile(4))).toBe(true);
  expect(structuralEqual(tile(4), tile(8))).toBe(false);
  expect(digestsOf(tile(4))).toBe(frozen.based);
});

describe('a schema that uses every key', () => {
  const schema = goldenText('schemas/every-key.json');

  /** Loads legacy nodes that hold each other in place of indices. */
  function loaded(root: any) {
    const nodes = [root];
    const refer = (part: any) =>
      nodes.includes(part) ? nodes.indexOf(part) + 1 : nodes.push(part);
    const written: object[] = [];
    for (const { fields, items, ...rest } of nodes) {
      const attrs = Object.entries(fields ?? {}).map(([name, part]) => [
        name,
        String(typeof part === 'object' ? refer(part) : part),
      ]);
      written.push({
        ...rest,
        data: items?.map(refer),
        attrs: fields && Object.fromEntries(attrs),
      });
    }
    return load(legacyGraph('0.19.0', written), { schema });
  }

  const node = (name: string, fields = {}) => ({ type_key: `k.${name}`, fields });
  const array = (...items: object[]) => ({ type_key: 'Array', items });
  const int = (value: number, dtype = 'int32') => node('Int', { dtype, value });
  const op = (repr_str: string) => ({ type_key: 'k.Op', repr_str });
  const count = (repr_str: string) => ({ type_key: 'k.Count', repr_str });
  const twice = (part: object) => array(part, part);
  const dag = (...items: object[]) => node('Dag', { items: array(...items) });
  const func = (param: object, body: object = param) =>
    node('Func', { params: array(param), body });
  const bind = (of: object) => node('Bind', { var: node('Var', { of }) });
  const selfBound = (wrap: (v: object) => object, v = node('Var')) =>
    node('Let', { var: v, value: wrap(v) });
  const recursive = () => selfBound((v) => func(node('Var'), v));
  const call = (callee: object, extra: number) => node('Call', { op: callee, extra: int(extra) });
  const attrs = (fields = {}) => node('Attrs', fields);
  const scoped = (scope: string) => attrs({ scope: text(scope) });
  function module(result: number) {
    const global = node('Global', { name: 'f' });
    return node('Module', {
      functions: { type_key: 'Map', items: [global, int(result)] },
      names: { type_key: 'Map', keys: ['f'], items: [global] },
    });
  }
  const sized = (size: bigint) => {
    const inner = Buffer.from(BigUint64Array.of(1n, size).buffer).toString('base64');
    return node('Sized', { shape: { type_key: 'runtime.ShapeTuple', repr_str: inner } });
  };
  const both = (make: () => object) => [make(), make()] as const;

  const CASES: [
    name: string,
    lhs: object,
    rhs: object,
    equal: boolean,
    options?: CompareOptions,
  ][] = [
    [
      'an ignored, inherited field',
      node('Box', { item: int(1), note: int(2) }),
      node('Box', { item: int(1) }),
      true,
    ],
    ['a used field', node('Box', { item: int(1) }), node('Box', { item: int(2) }), false],
    ['free variables', node('Var'), node('Var'), false],
    ['def', ...both(() => func(node('Var', { of: node('Var') }))), true],
    ['def-non-recursive', ...both(() => bind(node('Var'))), false],
    ['sticky_recursive', ...both(() => func(bind(node('Var')), int(0))), true],
    ['dag', twice(dag(int(1))), array(dag(int(1)), dag(int(1))), false],
    ['tree_if_empty', twice(dag()), array(dag(), dag()), true],
    ['hashed_as', twice(node('Uncounted')), twice(node('Uncounted')), true],
    ['const-tree', ...both(() => node('Const', { item: int(1) })), true],
    ['singleton', node('Unique'), node('Unique'), false],
    [
      'children',
      node('Let', { var: node('Var'), value: int(1), hint: int(2) }),
      node('Let', { var: node('Var'), value: int(1) }),
      true,
    ],
    ['reverse_if, when it holds', recursive(), recursive(), true],
    ['reverse_if, when it does not', ...both(() => selfBound(twice)), false],
    ['children_if, when it holds', call(op('add'), 1), call(op('add'), 2), true],
    ['children_if, when it does not', call(int(0), 1), call(int(0), 2), false],
    ['stored_as', op('add'), op('sub'), false],
    ['stored_type', count('7'), count('7'), true],
    ['equal modules', module(1), module(1), true],
    ['unequal modules', module(1), module(2), false],
    ['spread', sized(2n), sized(3n), false],
    ['bits', int(-1), int(-1), true],
    ['value_type and literal', int(2, 'int8'), int(2, 'int64'), true, { ignoreIntWidth: true }],
    ['float_tolerance', node('Loose', { value: 1 }), node('Loose', { value: 1.0001 }), true],
    ['nan_differs', ...both(() => node('Loose', { value: 'nan' })), false],
    ['exact', node('Exact', { value: 1 }), node('Exact', { value: 1.0001 }), false],
    ['default', attrs(), attrs({ axis: 1 }), true],
    ['optional', attrs(), attrs({ fast: 0 }), true],
    ['empty_means', scoped(''), scoped('global'), true],
    ['attributes', attrs({ axis: 2 }), attrs({ axis: 3 }), true, { ignoreAttrs: ['axis'] }],
    [
      'annotates',
      node('Note', { key: text('a'), body: int(1) }),
      int(1),
      true,
      { ignoreAttrs: ['a'] },
    ],
    ['bool_is_uint1', int(1, 'bool'), int(1, 'uint1'), true],
    ['old_float8_names', int(1, 'e4m3_float8'), int(1, 'float8_e4m3fn'), true],
  ];

  test.each(CASES.map(([name, lhs, rhs, equal, options]) => ({ name, lhs, rhs, equal, options })))(
    '$name',
    ({ name, lhs, rhs, equal, options }) => {
      expect(structuralEqual(loaded(lhs), loaded(rhs), options)).toBe(equal);
      expect(digestsOf(loaded(lhs), options)).toBe(frozen[name]);
    },
  );

  test.each([
    ['a type without a kind', node('Base'), 'not-comparable'],
    ['an unknown hook', node('Hooked'), 'not-comparable'],
    ['a removed type', { type_key: 'tir.Shuffle' }, 'unknown-type'],
    ['a field of the wrong type', node('Typed', { item: int(1) }), 'bad-field'],
  ])('%s is refused', (_, root, code) => {
    expect(refusal(() => structuralEqual(loaded(root), loaded(root))).code).toBe(code);
  });

  test('its header and its base hold', () => {
    const typed = loaded(
      node('Typed', {
        item: node('Box', {
          item: { type_key: 'IntImm', fields: { dtype: 'int32', span: 0, value: 5 } },
        }),
      }),
    );
    expect(typed.schema).toMatchObject({ version: '0.19.0', release: '0.19-fork' });
    expect(typed.item.item.value).toBe(5);
  });

  test('every key in the manual is in a frozen schema', () => {
    const manual = readFileSync(join(ROOT, 'docs', 'reference', 'schemas.md'), 'utf8');
    const keys = manual.match(/(?<=^\| `)\w+(?=` \|)/gm)!;
    expect(keys.length).toBeGreaterThan(30);
    expect(keys.filter((key) => !schema.includes(`"${key}":`))).toEqual([]);
  });
});
