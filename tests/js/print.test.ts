import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  DataType,
  firstMismatch,
  float,
  functions,
  List,
  print,
  printMapped,
  SpanFlag,
} from 'irlens';
import { example, examplePath, intImm, refusal, ROOT } from './support';
import { box, Dag, func, v } from './toy-ir';

describe('the generic form', () => {
  test('tells variables of one name apart', () => {
    const [x, other] = [v('x'), v('x')];
    expect(print(func([x, other], x))).toBe('toy.Func(params=[toy.Var(x), toy.Var(x_1)], body=x)');
  });

  test('gives each field of a long node a line', () => {
    const long = 'a'.repeat(80);
    expect(print(func([], long))).toBe(`toy.Func(\n    params=[],\n    body="${long}",\n)`);
  });

  test('names a dag node that is used twice', () => {
    const dag = new Dag({ item: 1 });
    expect(print([dag, dag])).toBe('shared = toy.Dag(item=1)\n[shared, shared]');
  });

  test('escapes what a terminal would act on', () => {
    expect(print('\x1b[0m\u202e"é\n')).toBe('"\\x1b[0m\\u202e\\"é\\n"');
  });

  test.each([false, true])(
    'is linear in a value doubled 10,000 times (explicit: %s)',
    (explicit) => {
      let value = box(1);
      for (let i = 0; i < 10_000; i++) value = box([value, value]);
      expect(print(value, { explicit }).length).toBeLessThan(1_000_000);
    },
  );

  test('reaches the bottom of a million levels', () => {
    let value: unknown = 'bottom';
    for (let i = 0; i < 1_000_000; i++) value = [value];
    expect(print(value).includes('["bottom"]')).toBe(true);
  });
});

test.each([
  ['a string and a dtype', { k: 'float32' }, { k: new DataType('float32') }],
  ['a string and an infinity', ['inf'], [Infinity]],
  ['an int and a float', [1], [float(1)]],
  ['an int and a constant node', { k: 1 }, { k: intImm(1) }],
  ['constants of two widths', intImm(1), intImm(1, 'int64')],
  ['an array and a list', [1], new List([1])],
  ['long tensors', new Int8Array(99), new Int8Array(99).fill(1, 98)],
])('the explicit form tells apart %s, even without its fingerprint', (_name, a, b) => {
  const shown = (value) => print(value, { explicit: true }).replace(/# fingerprint.*/, '');
  expect(shown(a)).not.toBe(shown(b));
});

describe('printMapped', () => {
  test('finds the right occurrence of a shared value, after wide characters', () => {
    const shared = box(1);
    const script = printMapped(['é😀', shared, shared]);
    const second = script.text.lastIndexOf('toy.Box');
    const path = script.pathAt(second);
    expect([String(path), path.value]).toEqual(['<root>[2]', shared]);
    expect(script.spanOf(path)).toMatchObject({ begin: second, shown: true });
  });

  test('says when a path ends in a part that is not shown', () => {
    const steps = [{ kind: 'attr', key: 'name' }] as const;
    expect(printMapped(v('x')).spanOf({ steps }).shown).toBe(false);
  });

  test('numbers a definition and its use alike', () => {
    const x = v('x');
    const script = printMapped(func([x, v('y')], x));
    const at = (text) => script.spanAt(script.text.lastIndexOf(text));
    const { variable, flags } = script.spans;
    expect(flags[at('x)')] & SpanFlag.use).toBe(SpanFlag.use);
    expect(variable[at('x)')]).toBe(variable[at('x),')]);
    expect(variable[at('y)')]).not.toBe(variable[at('x)')]);
    expect(script.nodeOf(at('x)'))).toBe(x);
  });

  test('takes paths from the module when it prints one function', () => {
    const module = example('before');
    const mismatch = firstMismatch(module, example('after'), { mapFreeVars: true });
    const script = printMapped(module, { function: mismatch.function });
    expect(script.nodeOf(0)).toBe(functions(module).get(mismatch.function));
    expect(script.spanOf(mismatch.lhs).span).toBeGreaterThan(0);
    expect(script.spanOf({ steps: [] })).toBeNull();
  });
});

test('a function that the module lacks is refused by name', () => {
  expect(refusal(() => print(example('before'), { function: 'nope' })).message).toMatch(/"nope"/);
});

test('irlens print selects functions by glob', () => {
  const { bin } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const args = [join(ROOT, bin.irlens), 'print', examplePath('before'), '--function', 'ma?n*'];
  expect(String(execFileSync(process.execPath, args))).toBe(
    `${print(example('before'), { function: 'main' })}\n`,
  );
});
