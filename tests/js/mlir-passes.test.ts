import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { compareTraces, functions, type PassStep, splitLog, tracePasses, type Value } from 'irlens';
import { CLI } from './support.js';

const FIXTURES = join(__dirname, '../fixtures/mlir');
const after = readFileSync(join(FIXTURES, 'after.log'), 'utf8');

const header = (words: string) => `// -----// IR Dump ${words} //----- //\n`;
const logOf = (...dumps: [pass: string, text: string][]) =>
  dumps.map(([pass, text]) => `${header(`After ${pass} (x)`)}${text}\n\n`).join('');

function sourceOf(log: string) {
  const entries = splitLog(log);
  return {
    files: entries.map(({ pass, before, failed }, i) => ({
      pass,
      before,
      failed,
      files: [`${i}`],
    })),
    load: (file: string) => entries[Number(file)].load() as Value,
  };
}

const summarize = (steps: readonly PassStep[]) =>
  steps.flatMap(({ pass, changes }) =>
    changes.map(({ kind, lhsName, rhsName }) => `${pass} ${kind} ${lhsName ?? rhsName}`),
  );

async function changesIn(log: string): Promise<string[]> {
  const { files, load } = sourceOf(log);
  const trace = await tracePasses(files, load);
  expect(trace.unreadable).toEqual([]);
  return summarize(trace.steps);
}

const EXPECTED = [
  'CSE changed twice',
  'LoopInvariantCodeMotion changed loop',
  'SymbolDCE removed unused',
];

describe('splitting', () => {
  test.each([
    ['// *** IR Dump After CSE ***', { pass: 'CSE', before: false, failed: false }],
    ['// -----// IR Dump Before CSE //----- //', { pass: 'CSE', before: true }],
    ['// -----// IR Dump After CSE Failed (cse) //----- //', { pass: 'CSE', failed: true }],
    ['// -----// IR Dump After CSEPass: cse{a=1 } //----- //', { pass: 'CSEPass' }],
    [
      "// -----// IR Dump After (anonymous namespace)::P (p) ('func.func' operation: @f) //----- //",
      { pass: '(anonymous namespace)::P' },
    ],
  ])('%s', (line, expected) => {
    expect(splitLog(`warning\n${line}\nfunc.func @f() {\n  return\n}\n`)).toMatchObject([
      { ...expected, scope: 'f', line: 2 },
    ]);
  });

  test('diagnostics, inner dumps and the final output belong to no dump', () => {
    const rest = [
      'a.mlir:1:1: note: see current operation:\n"func.func"() ({\n}) : () -> ()\n',
      '// -----// SoftwarePipeliner internal IR Dump After: LowerLoops\nmodule {\n}\n',
      '#loc = loc("b":1:1)\nmodule {\n}\n',
    ];
    const dump = 'func.func @f() {\n  return loc(#loc)\n}\n#loc = loc("a":1:1)';
    const entries = splitLog(logOf(['A', dump]) + rest.join(''));
    expect(entries).toHaveLength(1);
    expect([...functions(entries[0].load()).values()]).toMatchObject([
      { name: 'func.func', line: 2 },
    ]);
  });
});

describe('passes that print one function', () => {
  test('are compared with that function as it last stood', async () => {
    expect(await changesIn(after)).toEqual(EXPECTED);
    expect(await changesIn(after.replaceAll('\n', '\r\n'))).toEqual(EXPECTED);
  });

  test('a first dump is no change, of a function or of the module around it', async () => {
    const f = (n: number) => `func.func @f() {\n  my.op ${n}\n}`;
    const g = 'func.func @g() {\n  return\n}';
    const module = (n: number) =>
      `module attributes {a} {\n${f(n)}\n${g}\nmy.global @x\n}`.replace(/\n(?!}$)/g, '\n  ');
    const log = logOf(['A', f(1)], ['B', f(2)], ['A', g], ['C', module(3)], ['D', module(3)]);
    expect(await changesIn(log)).toEqual(['B changed f', 'C changed f']);
  });

  test('namesakes and initializers are told apart by what they hold', async () => {
    const op = (head: string, ...lines: string[]) =>
      [`${head} {`, ...lines.map((line) => line.replace(/^/gm, '  ')), '}'].join('\n');
    const kernel = (name: string, n = 0) => op('func.func @k()', `my.${name}`, `my.n ${n}`);
    const init = (name: string, n = 0) => op('util.initializer', `my.${name}`, `my.n ${n}`);
    const whole = (n: number) =>
      op(
        'module',
        init('a'),
        init('b', n),
        op('module @x', kernel('x')),
        op('builtin.module', kernel('y', n)),
      );
    const log = logOf(
      ['Start', whole(0)],
      ['Init', init('b', 1)],
      ['Kernel', kernel('y', 1)],
      ['Inner', op('module', kernel('y', 1))],
      ['Outer', whole(1)],
    );
    expect(await changesIn(log)).toEqual([
      'Init changed util.initializer#2',
      'Kernel changed module::k',
    ]);
  });

  test('two runs part at the pass that differs', async () => {
    const other = after.replace(/(Dump After CSE[^]*?)arith\.muli/, '$1arith.subi');
    const lasting = other.replaceAll(/arith\.muli %0, %0/g, 'arith.subi %0, %0');
    const { divergence } = await compareTraces(sourceOf(after), sourceOf(lasting));
    expect(divergence).toMatchObject({ pass: 'CSE', functions: ['twice'] });
  });
});

describe('the command', () => {
  const folder = mkdtempSync(join(tmpdir(), 'irlens-mlir-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8' });
  const stepsOf = (path: string) => JSON.parse(run('passes', '--json', path).stdout).steps;

  test('blames the header above in a log of inputs', () => {
    expect(summarize(stepsOf(join(FIXTURES, 'before.log')))).toEqual(EXPECTED.slice(0, 2));
  });

  test('reads a tree in the order of time', () => {
    const names = [
      '0_sccp',
      ...['twice', 'loop', 'unused'].flatMap((name) =>
        ['0_0_cse', '0_1_licm'].map((file) => `func_func_${name}/${file}`),
      ),
      '1_sccp',
      '2_symbol-dce',
    ];
    for (const [i, { bytes }] of splitLog(after).entries()) {
      const file = join(folder, 'tree/builtin_module_no-symbol-name', `${names[i]}.mlir`);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, bytes);
    }
    for (const path of ['tree', 'tree/builtin_module_no-symbol-name']) {
      expect(summarize(stepsOf(join(folder, path))).sort()).toEqual(EXPECTED);
    }
  });

  test("shows a nested pass's diff at the log's own lines", () => {
    const { stdout } = run('passes', '--function', 'loop', join(FIXTURES, 'after.log'));
    expect(stdout).toMatch(/LoopInvariantCodeMotion[^]*arith\.mulf/);
    expect(stdout).not.toContain('twice');
  });

  test('marks a pass that failed, and will not take a log for one program', () => {
    const file = join(folder, 'failed.log');
    writeFileSync(file, logOf(['A', 'module {\n}'], ['B Failed', 'module {\n}']));
    expect(run('passes', file).stdout).toMatch(/B .*failed/);
    expect(run('print', file).stderr).toContain('it is a log of 2 dumps');
  });
});
