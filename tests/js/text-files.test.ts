// Files as people have them: test files, notebooks, logs and pasted output.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  callGraph,
  commonForm,
  diff,
  diffView,
  firstMismatch,
  formatDiff,
  functions,
  load,
  loadAll,
  print,
  save,
  splitLog,
} from 'irlens';
import { example, examplePath, exampleText, runCli } from './support.js';
import { caught } from './toy-ir';

const indented = (text) => text.replace(/^(?=.)/gm, '    ');
const kernel = (name, value) =>
  `@T.prim_func\ndef ${name}(A: T.Buffer((4,), "int32")):\n    A[0] = ${value}\n    A[1] = 0\n`;
const moduleOf = (name, ...members) =>
  `@I.ir_module\nclass ${name}:\n${indented(members.join('\n'))}`;
const testOf = (name, before, expected) =>
  `def ${name}():\n${indented(
    moduleOf('Before', kernel('main', before)) +
      moduleOf('Expected', kernel('main', expected)) +
      'check(Before, Expected)\n',
  )}`;
const TESTS = `import tvm\n${testOf('test_fuse', 1, 2)}${testOf('test_same', 3, 3)}${kernel('lone', 4)}`;
const DUMP = moduleOf('Module', kernel('f', 1), kernel('g', 2));
const names = (value) => [...functions(value).keys()];
const same = (a, b) => diff(a, b).equal;

describe('several programs in one file', () => {
  test('loadAll gives each with its name and line', () => {
    const all = loadAll(TESTS);
    expect(all.map(({ name, line }) => `${name}:${line}`)).toEqual([
      'test_fuse.Before:3',
      'test_fuse.Expected:9',
      'test_same.Before:17',
      'test_same.Expected:23',
      'lone:30',
    ]);
    expect([same(all[0].value, all[1].value), same(all[2].value, all[3].value)]).toEqual([
      false,
      true,
    ]);
  });

  test('with no pick they are one module, whose names are bare only if that is enough', () => {
    expect(names(load(TESTS))).toContain('test_fuse.Before.main');
    expect(names(load(kernel('a', 1) + kernel('b', 1)))).toEqual(['a', 'b']);
    expect(names(load(`def t():\n${indented(DUMP)}`))).toEqual(['f', 'g']);
    expect(names(load(kernel('a', 1) + kernel('a', 2)))).toEqual(['a', 'a~2']);
    expect(names(load(moduleOf('M', kernel('a', 1), kernel('a', 2))))).toEqual(['a', 'a~2']);
    const changes = diff(load(TESTS), load(TESTS.replace('= 4', '= 5'))).changes;
    expect(changes.map((change) => change.function)).toEqual(['lone']);
  });

  test('a call stays within its class', () => {
    const calling = (name) => moduleOf(name, kernel('f', `${name}.g(A)`), kernel('g', 1));
    const { edges } = callGraph(load(calling('P') + calling('Q')), { all: true });
    expect(edges.map(({ from, to }) => `${from} ${to}`)).toEqual(['P.f P.g', 'Q.f Q.g']);
  });

  test('a pick is a number, or any unique ending of a name', () => {
    const text = (pick) => print(load(TESTS, { pick }));
    expect(text(2)).toContain('= 2');
    expect(text('test_fuse.Expected')).toBe(text('2'));
    expect(text('test_fuse.Before.main')).toMatch(/^ *@T.prim_func.*= 1/s);
    expect(load(exampleText('before'), { pick: 'main' }).typeKey).toBe('relax.expr.Function');
  });

  test.each([
    ['Before', /ambiguous.*#1 test_fuse.Before \(line 3\), #3 test_same.Before \(line 17\)$/],
    ['fore', /holds no "fore".*#2 test_fuse.Expected.*#5 lone/],
    [6, /holds no "6"/],
  ])('the pick %j lists what there is', (pick, message) => {
    expect(caught(() => load(TESTS, { pick }))).toMatchObject({
      code: 'bad-argument',
      message: expect.stringMatching(message),
    });
  });

  test('a lone function compares with its namesake in a module', () => {
    expect(same(load(kernel('g', 2)), load(DUMP))).toBe(true);
    expect(diff(load(DUMP), load(kernel('g', 3))).changes).toHaveLength(1);
    expect(same(load(kernel('h', 2)), load(DUMP))).toBe(false);
    const main = functions(example('before')).get('main');
    expect(diff(main, example('before'))).toMatchObject({ equal: true, approximate: true });
    expect(commonForm(main, example('before')).notCompared).toEqual(['the rest of the module']);
  });

  test('kernels that are traced when called are programs too', () => {
    const eager = '@tilelang.jit\ndef scale(A, k=2):\n    with T.Kernel(1):\n        A[0] = k\n';
    expect(loadAll(eager + kernel('f', 1)).map(({ name }) => name)).toEqual(['scale', 'f']);
  });

  test('a program in a string counts only if there is no other, and need not parse', () => {
    const quoted = (text) => `def test():\n    parse("""\n${text}""")\n`;
    expect(same(load(quoted(DUMP)), load(DUMP))).toBe(true);
    expect(load(quoted('@T.prim_func\ndef f(...\n')).name).toBe('test');
  });

  test('a change in what a kernel uses is shown where it is written', () => {
    const of = (step) => load(`def next(i):\n    return i + ${step}\n\n${kernel('f', 'next(0)')}`);
    expect(formatDiff(diffView(of(1), of(2)))).toMatch(/ 2 \+ +return i \+ 2/);
  });

  test('the command takes FILE#PICK, unless a file has that name', () => {
    const cwd = mkdtempSync(join(tmpdir(), 'irlens-pick-'));
    try {
      writeFileSync(join(cwd, 't.py'), TESTS);
      writeFileSync(join(cwd, 't.py#4'), DUMP);
      const run = (...args) => runCli(args, { cwd, input: TESTS });
      expect(run('diff', 't.py#1', 't.py#test_fuse.Expected').status).toBe(1);
      expect(run('equal', '--', 't.py#3', '-#test_same.Expected').status).toBe(0);
      expect(run('diff', 't.py#1', 't.py#2', '--html', 'report.html').status).toBe(1);
      expect(run('diff', 't.py#1', 't.py#2', '--html', 't.py').stderr).toContain('overwrite');
      expect(run('print', 't.py#4').stdout).toBe(DUMP);
      expect(run('print', 't.py#x').stderr).toMatch(/^irlens: t.py: it holds no "x"; it holds #1 /);
    } finally {
      rmSync(cwd, { recursive: true });
    }
  });
});

describe('a notebook', () => {
  const cell = (type, text) => ({ cell_type: type, outputs: [], source: text.split(/(?<=\n)/) });
  const notebook = (value, indent = 1) =>
    JSON.stringify(
      {
        cells: [
          cell('markdown', kernel('prose', 0)),
          cell('code', `!pip install tvm\n%time N = ${value}`),
          cell('code', kernel('f', 'N')),
        ],
        nbformat: 4,
      },
      null,
      indent,
    );

  test('is its code cells, with the line numbers of the file', () => {
    expect(same(load(notebook(1)), load(kernel('f', 1)))).toBe(true);
    expect(same(load(notebook(1, 0)), load(notebook(2, 0)))).toBe(false);
    const [{ line }] = loadAll(notebook(1));
    expect(notebook(1).split('\n')[line]).toContain('def f(');
  });

  test('without TVMScript is refused as such', () => {
    expect(caught(() => load('{"cells": []}')).message).toContain('notebook');
  });
});

describe('a log', () => {
  const edited = DUMP.replace('= 2', '= 3');
  const LOG = [
    '[10:00:00] starting\n',
    `Before Running Pass: transform.PassInfo(opt_level=0, name="A", required=())\n${DUMP}`,
    `After Running Pass: The meta data of the pass - pass name: A, opt_level: 0\n${edited}`,
    `Print IR after: tirx.B\n${edited}\nresult:\n${DUMP}`,
  ].join('');

  test('splits into dumps that keep its line numbers', () => {
    const dumps = splitLog(LOG);
    expect(dumps.map(({ pass, before, line }) => [pass, before, line])).toEqual([
      ['A', true, 2],
      ['A', false, 14],
      ['tirx.B', false, 26],
    ]);
    const { lhs, rhs } = firstMismatch(dumps[0].load(), dumps[1].load());
    expect([lhs.line, rhs.line]).toEqual([12, 24]);
    expect(same(dumps[1].load(), dumps[2].load())).toBe(true);
  });

  test('loadAll and pick take its dumps', () => {
    expect(loadAll(LOG).map(({ name }) => name)).toEqual(['A', 'A', 'tirx.B']);
    expect(same(load(LOG, { pick: 'B' }), load(edited))).toBe(true);
    expect(same(load(LOG, { pick: 1 }), load(DUMP))).toBe(true);
  });

  test('a broken dump spoils only itself', () => {
    const [first, second] = splitLog(LOG.replace('A[0] = 1', 'A[0] = = 1'));
    expect(caught(() => first.load())).toMatchObject({ code: 'syntax', line: 7 });
    expect(names(second.load())).toEqual(['f', 'g']);
  });

  test('Python that prints such a header is no log', () => {
    expect(splitLog(`print("After Running Pass: x")\n${DUMP}`)).toEqual([]);
  });

  test.each(['        A[1] = 0', '    @T.prim_func\n    def g'])(
    'a line that interrupts a dump before %j is named',
    (rest) => {
      const error = caught(() => load(DUMP.replace(rest, `Warning: careful\n${rest}`)));
      expect(error.message).toMatch(
        /"Warning: careful" interrupts the class that starts at line 1/,
      );
    },
  );

  test('a traceback after a dump is not part of it', () => {
    const traceback = 'Traceback (most recent call last):\n  File "a.py"\n    x = T.f(1)\nError\n';
    expect(same(load(DUMP + traceback), load(DUMP))).toBe(true);
  });
});

describe('a prefix on every line', () => {
  const prefixed = (prefix) =>
    DUMP.split('\n')
      .map((line, i) => (prefix(i + 5) + line).trimEnd())
      .join('\n');

  test.each([
    ['pytest', () => 'E       '],
    ['a mail', () => '> '],
    ['a comment', () => '# '],
    ['a timestamp', (i) => `2026-01-02T03:04:${i}.5Z `],
    ['grep', (i) => `a.py:${i}:`],
    ['cat -n', (i) => `${String(i).padStart(6)}\t`],
    ['a logger, on the first line only', (i) => (i === 5 ? '[10:00:00] a.cc:3: ' : '')],
  ])('from %s is taken off', (_, prefix) => {
    expect(same(load(prefixed(prefix)), load(DUMP))).toBe(true);
  });

  test.each([
    [() => '+', '"+"'],
    [(i) => (i === 5 ? '>>> ' : '... '), '">>> "'],
  ])('that cannot be taken off is named', (prefix, name) => {
    expect(caught(() => load(prefixed(prefix))).message).toContain(`the prefix ${name}`);
  });
});

describe('metadata', () => {
  const table = (text) =>
    JSON.stringify({
      root_index: 3,
      nodes: [
        { type: 'ffi.String', data: 'kind' },
        { type: 'ffi.String', data: text },
        { type: 'ffi.Array', data: [1] },
        { type: 'ffi.Map', data: [0, 2] },
      ],
      metadata: { tvm_version: '0.27.0' },
    });
  const USER = kernel('f', 'metadata["kind"][0]');
  const holding = (json) => load(`metadata = tvm.ir.load_json("""${json}""")\n${USER}`);

  test('is compared when both sides hold it, even if it cannot be read', () => {
    expect(same(holding(table('a')), holding(table('a').replaceAll(',', ', ')))).toBe(true);
    expect(same(holding(table('a')), holding(table('b')))).toBe(false);
    expect(same(holding('{1}'), holding('{2}'))).toBe(false);
  });

  test('is named as not compared when a side leaves it out', () => {
    expect(same(holding(table('a')), load(USER))).toBe(true);
    expect(commonForm(holding(table('a')), load(USER)).notCompared[0]).toBe(
      'the contents of 1 metadata value',
    );
    expect(commonForm(holding(table('a')), holding(table('a'))).notCompared).toHaveLength(1);
  });
});

test('what was not compared is particular to the two files', () => {
  const marked = `from sizes import N\nprint(1)\n${kernel('f', 'N').replace('func', 'func(s_tir=True)')}`;
  const other = `from sizes import N\n${kernel('f', 'N')}`;
  expect(commonForm(load(marked), load(other)).notCompared).toEqual([
    's_tir=True (on 1 function of the left, 0 of the right)',
    'imported code (sizes.N)',
    'other code (1 line of the left, 0 of the right)',
    'types that the text leaves out',
  ]);
  expect(diff(load(marked), load(other)).notCompared).toHaveLength(4);
  expect(diff(example('before'), example('after'))).not.toHaveProperty('notCompared');
  const main = save(functions(example('before')).get('main'));
  expect(runCli(['diff', examplePath('before'), '-'], { input: main }).stdout).toMatch(
    /no changes \(approximate\)\nnot compared: the rest of the module\n$/,
  );
  expect(runCli(['equal', '-', '-'], { input: marked }).stdout).toMatch(
    /\nnot compared: s_tir=True; imported/,
  );
});

describe('cost', () => {
  test('a long chain of constants is read', () => {
    const chain = Array.from({ length: 20_000 }, (_, i) => `c${i + 1} = (c${i}, c${i})\n`).join('');
    const of = (first) => load(`c0 = ${first}\n${chain}${kernel('f', 'c20000')}`);
    expect(firstMismatch(of(1), of(2))).not.toBeNull();
  });

  test('kernels that all share a long helper are refused at the limit', () => {
    const helper = `def h():\n    return "${'x'.repeat(1_000_000)}"\n`;
    const kernels = Array.from({ length: 100 }, (_, i) => kernel(`f${i}`, 'h()')).join('');
    expect(caught(() => load(helper + kernels)).code).toBe('limit');
    expect(load(helper + kernels, { pick: 'f7' }).name).toBe('f7');
  });

  test('lines that each open a bracket are refused at the limit', () => {
    expect(caught(() => load('f(\n'.repeat(20_000) + DUMP)).message).toContain('too many');
  });
});
