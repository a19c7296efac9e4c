import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  explain,
  load,
  loadFile,
  type PassStep,
  passStages,
  SCHEMA_FILE,
  tracePasses,
} from 'irlens';
import { type Dumps, filesOf, folderOf, type Kernels, script } from './passes-support.js';
import { exampleText, refusal, ROOT, runCli } from './support.js';

const traceOf = (files: Record<string, string>) =>
  tracePasses(Object.keys(files), (file) => load(files[file]));

async function story(files: Record<string, string>): Promise<string[]> {
  const { steps } = await traceOf(files);
  return steps.flatMap(({ pass, changes }) =>
    changes.map(({ kind, lhsName, rhsName }) => `${pass} ${kind} ${rhsName ?? lhsName}`).sort(),
  );
}

const irlens = (...args: string[]) => runCli(args);

const PIPELINE = {
  '0_Import.py': script({ main: 1, old: 2 }),
  '1_Idle.py': script({ main: 1, old: 2 }),
  '2_Fold.py': script({ main: 11, old: 30 }),
  '3_Rename.py': script({ main: 11, fresh: 30 }),
  '10_Tune.py': script({ main: 11, fresh: 40 }),
};

describe('stages', () => {
  test.each([
    [
      ['1000_tirx.Simplify.py', '999_FuseOps.py'],
      ['FuseOps', 'tirx.Simplify'],
    ],
    [
      ['debug-final.py', 'debug-phase10.py', 'debug-phase2.py'],
      ['phase2', 'phase10', 'final'],
    ],
    [
      ['gemm-10-pack.txt', 'gemm-2-plan.txt'],
      ['plan', 'pack'],
    ],
    [
      ['after.json', 'before.json'],
      ['before', 'after'],
    ],
    [
      ['codegen/2_C.tir', 'lower/0_A.tir', 'lower/1_B.tir'],
      ['A', 'B', 'C'],
    ],
    [
      ['phase2/0_C.tir', 'phase1/0_A.tir', 'phase1/1_B.tir'],
      ['A', 'B', 'C'],
    ],
    [['1_A.py', 'README.txt', 'a.md', SCHEMA_FILE, '.2_B.py', 'old/3_C.py'], ['A']],
    [['0002_attach_schema.json', 'fork-schema.json'], ['attach_schema']],
    [['notes.txt', 'plot.py', 'run/0_A.py'], ['A']],
    [
      ['notes-2.txt', 'run/0_A.py', 'run/1_B.py'],
      ['A', 'B'],
    ],
    [
      ['before.json', 'after.json', 'old/0_A.py', 'old/1_B.py', 'old/2_C.py'],
      ['before', 'after'],
    ],
  ])('%j are the passes %j', (files, passes) => {
    expect(passStages(files).map(({ pass }) => pass)).toEqual(passes);
  });

  test('a stage in several forms counts once, JSON first', () => {
    expect(passStages(['1-A.py', '1-A.json.gz', '1-A.py.gz'])).toEqual([
      { pass: 'A', before: false, files: ['1-A.json.gz', '1-A.py', '1-A.py.gz'] },
    ]);
  });
});

describe('a trace', () => {
  test('keeps one history for a function through a rename', async () => {
    const { functions, steps } = await traceOf(PIPELINE);
    expect(functions.map(({ names }) => names)).toEqual([['main'], ['old', 'fresh']]);
    expect(steps.map(({ changes }) => changes.map(({ history }) => history).sort())).toEqual([
      [],
      [],
      [0, 1],
      [1],
      [1],
    ]);
  });

  test('does not blame a pass for what differed in its input', async () => {
    const { steps } = await traceOf({
      '0_A_after.tir': script({ f: 2 }),
      '0_A_before.tir': script({ f: 1 }),
      '1_B_after.tir': script({ f: 2 }),
      '1_B_before.tir': script({ f: 2 }),
      '2_C_after.tir': script({ f: 3 }),
      '2_C_before.tir': script({ f: 3 }),
    });
    expect(steps.map(({ pass, before, changes }) => [pass, before, changes.length])).toEqual([
      ['A', true, 0],
      ['A', false, 1],
      ['B', false, 0],
      ['C', true, 1],
      ['C', false, 0],
    ]);
  });

  test('resumes a module after the compiler has worked on another', async () => {
    const aside =
      '@I.ir_module\nclass Module:\n    @R.function\n    def aside(x):\n        return x\n';
    expect(
      await story({
        '0_A.py': script({ f: 1, g: 2 }),
        '1_Inner.py': aside,
        '2_Fold.py': script({ f: 5, g: 2 }),
      }),
    ).toEqual(['Inner added aside', 'Fold changed f']);
  });

  test('a function copied into a module of its own is not renamed', async () => {
    const files = {
      '0_A.py': script({ f: 1, g: 2 }),
      '1_Inner.py': script({ copy: 2 }),
      '2_Filter.py': script({}),
      '3_Host.py': script({ copy: 2 }),
      '4_Fold.py': script({ f: 5, g: 2 }),
    };
    expect(await story(files)).toEqual(['Inner added copy', 'Fold changed f']);
  });

  test('passes over a bad dump, falls back to another form, and skips what is no dump', async () => {
    const { steps, unreadable } = await traceOf({
      '0_A.json': '{"nodes": [',
      '0_A.py': script({ f: 1 }),
      '1_B.py': '',
      '2_C.py': script({ f: 2 }),
      'config.json': '{"opt_level": 3}',
    });
    expect(unreadable.map(({ file, replacement }) => [file, replacement])).toEqual([
      ['0_A.json', '0_A.py'],
      ['1_B.py', null],
    ]);
    expect(steps[1]).toMatchObject({ pass: 'C', base: '0_A.py', afterGap: true });
  });

  test('refuses a bad option instead of blaming the files', async () => {
    const options = { ignoreAttrs: 'x' as never };
    await expect(tracePasses([], () => null, options)).rejects.toMatchObject({
      code: 'bad-argument',
    });
  });
});

describe('nested passes', () => {
  const FIRST: Dumps = [['Outer_before', { f: 1, g: 1 }]];

  test.each<[string, Dumps, string[]]>([
    [
      "an outer pass's edits are its own",
      [
        ['--Inner_before', { f: 1, g: 2 }],
        ['--Inner', { f: 2, g: 2 }],
        ['-Middle', { f: 2, g: 2 }],
        ['Outer', { f: 3, g: 2 }],
      ],
      ['Middle changed g', 'Inner changed f', 'Outer changed f'],
    ],
    [
      'only the last of two inner results is discarded',
      [
        ['-Kept', { f: 2, g: 1 }],
        ['-Trial', { f: 3, g: 1 }],
        ['Outer', { f: 2, g: 1 }],
      ],
      ['Kept changed f'],
    ],
    [
      'the first of two tries is discarded',
      [
        ['-Trial', { f: 2, g: 1 }],
        ['-Kept_before', { f: 1, g: 1 }],
        ['-Kept', { f: 3, g: 1 }],
        ['Outer', { f: 3, g: 1 }],
      ],
      ['Kept changed f'],
    ],
    [
      'one function is taken out, changed and put back',
      [
        ['-Inner_before', { f: 1 }],
        ['-Inner', { f: 2 }],
        ['Outer', { f: 2, g: 1 }],
      ],
      ['Inner changed f'],
    ],
    [
      'another module is compiled on the way',
      [
        ['-Inner_before', { aside: ['T.evaluate(0)'] }],
        ['-Inner', { aside: ['T.evaluate(1)'] }],
        ['Outer', { f: 5, g: 1 }],
      ],
      ['Outer changed f'],
    ],
  ])('%s', async (_, dumps, expected) => {
    expect(await story(filesOf([...FIRST, ...dumps]))).toEqual(expected);
  });

  /** As TileLang's tracer writes them: `A:1>2` is the pass A, which makes f's 1 a 2. */
  function numberedOnEntry(calls: string): Record<string, string> {
    const kernels = (value: string): Kernels => ({ f: Number(value) });
    return Object.fromEntries(
      calls.split(' ').flatMap((call, i) => {
        const [pass, input, output] = call.split(/[:>]/);
        return [
          [`phase/${i}_${pass}_before.tir`, script(kernels(input))],
          [`phase/${i}_${pass}_after.tir`, script(kernels(output))],
        ];
      }),
    );
  }

  test.each([
    ['Outer:1>3 A:1>2 B:2>3 Next:3>4', 'A B Next'],
    ['Outer:1>3 Outer:1>3 A:1>2 B:2>3', 'A B'],
    ['Outer:1>4 A:2>3 Next:4>5', 'Outer A Outer Next'],
    ['Outer:1>1 Trial:1>2 Next:1>3', 'Next'],
    ['Outer:1>2 A:1>2 Trial:2>9 Next:2>3', 'A Next'],
    ['Outer:1>2 A:1>2 B:2>3 Idle:2>2 B:2>3 Next:3>4', 'A B Next'],
  ])("TileLang's %s blames %s", async (calls, passes) => {
    const { steps } = await traceOf(numberedOnEntry(calls));
    const busy = steps.filter(({ changes }) => changes.length > 0);
    expect(busy.map(({ pass, before }) => (before ? '?' : pass)).join(' ')).toBe(passes);
  });

  test('the two branches after a fork are both kept', async () => {
    const calls = 'Idle:1>1 Filter:1>2 Filter:1>3 Host:2>4 Device:3>5';
    const { steps } = await traceOf(numberedOnEntry(calls));
    expect(steps.filter(({ depth, discarded }) => depth > 0 || discarded)).toEqual([]);
  });
});

describe('irlens passes', () => {
  const folder = folderOf(PIPELINE);

  test('hides and counts the passes that changed nothing, unless asked', () => {
    const { status, stdout, stderr } = irlens('passes', folder);
    expect([status, stderr]).toEqual([1, '']);
    expect(stdout).toContain('3 of 4 passes changed something; 1 no-op hidden');
    expect(stdout).toContain('> old → fresh');
    expect(stdout).not.toContain('Idle');
    expect(irlens('passes', '--all', folder).stdout).toContain('Idle (1_Idle.py): no changes');
  });

  test('gives each pass its two chief rewrites, and counts the rest', () => {
    const files = {
      '0_A.py': script({ f: 1, g: 1, h: 5, i: 7 }),
      '1_B.py': script({ f: 2, g: 2, j: 7 }),
    };
    const busy = folderOf(files);
    const { rewrites } = explain(load(files['0_A.py']), load(files['1_B.py']));
    const [first, second, ...rest] = rewrites.map(({ summary }) => summary);
    expect(irlens('passes', busy).stdout).toContain(
      `\n  ${first}\n  ${second}; and ${rest.length} more rewrite`,
    );
    const { steps } = JSON.parse(irlens('passes', busy, '--function', 'j', '--json').stdout);
    expect(steps[1].rewrites).toMatchObject([{ kind: 'rename', functions: ['i'] }]);
  });

  test.each(['old', 'fresh'])('--function %s shows the diffs under both names', (name) => {
    const { stdout } = irlens('passes', folder, '--function', name);
    expect(stdout).toMatch(/Fold[^]*A\[0\] = 30[^]*Rename[^]*Tune[^]*A\[0\] = 40/);
    expect(stdout).not.toContain('= 11');
    const { steps } = JSON.parse(irlens('passes', folder, '--function', name, '--json').stdout);
    expect(steps[2].diff.changes).toMatchObject([{ function: 'old', kind: 'changed' }]);
  });

  test('the status is 0 for no change, and 2 after going past an unreadable file', () => {
    const [before, after] = [exampleText('before'), exampleText('after')];
    expect(
      irlens('passes', folderOf({ '1.json': before, '2.json.gz': gzipSync(before) })).status,
    ).toBe(0);
    const run = irlens(
      'passes',
      folderOf({ '1_A.json': before, '2_B.json': '{', '3_C.json': after }),
    );
    expect(run.status).toBe(2);
    expect(run.stderr).toMatch(/^irlens: .*2_B\.json: [^\n]*\n$/);
    expect(run.stdout).toContain('since 1_A.json');
  });

  test('warns when two runs have written to one folder', () => {
    const { stderr } = irlens(
      'passes',
      folderOf({ ...PIPELINE, '2_Other.py': script({ main: 5 }) }),
    );
    expect(stderr).toContain('2_Fold.py and 2_Other.py have the same number');
  });

  test('does not wait on a FIFO, and reports a numbered one as a gap', () => {
    const piped = folderOf(PIPELINE);
    const run = (name: string) => {
      execFileSync('mkfifo', [join(piped, name)]);
      return runCli(['passes', piped, '--html', join(piped, 'out.html')], { timeout: 60_000 });
    };
    expect(run('pipe.txt')).toMatchObject({ status: 1, stderr: '' });
    expect(run(SCHEMA_FILE)).toMatchObject({ status: 1, stderr: '' });
    expect(run('4_Pipe.py')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('4_Pipe.py: it is not a regular file'),
    });
  });

  test.each(['.', 'gemm', 'gemm/.run_records'])("finds TileLang's latest run from %s", (start) => {
    const traces = folderOf({
      'notes.txt': '',
      'gemm/.run_records/run_20260101/lower/0_Old_after.tir': script({ f: 1 }),
      'gemm/.run_records/run_20260102/lower/0_New_after.tir': script({ f: 1 }),
    });
    expect(irlens('passes', join(traces, start))).toMatchObject({
      stdout: expect.stringContaining('New (lower/0_New_after.tir)'),
      stderr: expect.stringContaining('the latest of 2 runs'),
    });
  });

  test.each([
    [[folderOf({ 'README.md': '' })], 'holds no dumps'],
    [[join(folder, '0_Import.py')], 'not a directory'],
    [[folder, '--function', 'absent'], "no function matches 'absent'"],
    [[folder, '--html', join(folder, '1_Idle.py')], 'would overwrite its input'],
  ])('trouble %# is one line', (args, message) => {
    expect(irlens('passes', ...args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

describe('a log', () => {
  const logOf = (...dumps: [side: 'before' | 'after', pass: string, value: number][]) => {
    const text = dumps.map(([side, pass, f]) => `Print IR ${side}: ${pass}\n${script({ f })}\n\n`);
    return join(folderOf({ 'app.log': `starting\n${text.join('')}done\n` }), 'app.log');
  };
  const stepsOf = (log: string): string[] =>
    JSON.parse(irlens('passes', '--json', log).stdout).steps.map(
      ({ pass, changes }: PassStep) => pass + '*'.repeat(changes.length),
    );

  test('has a step for each header, by the name in it', () => {
    const log = logOf(['after', '_In', 1], ['after', 'a.Idle', 1], ['after', 'X_before', 2]);
    expect(stepsOf(log)).toEqual(['_In', 'a.Idle', 'X_before*']);
  });

  test('of inputs alone gives each change to the header before, and warns of the last', () => {
    const log = logOf(['before', 'A', 1], ['before', 'B', 2], ['before', 'C', 2]);
    expect(stepsOf(log)).toEqual(['A*', 'B', 'C']);
    expect(irlens('passes', log).stderr).toMatch(/last pass, C, did is unknown/);
  });

  test('of inputs and outputs shows nesting', () => {
    const log = logOf(
      ['before', 'Outer', 1],
      ['before', 'Trial', 1],
      ['after', 'Trial', 2],
      ['after', 'Outer', 1],
    );
    expect(stepsOf(log)).toEqual(['Outer', 'Trial', 'Trial', 'Outer']);
  });

  test('is compared with a log of another kind, or a folder', () => {
    const bad = logOf(['before', 'Idle', 1], ['before', 'Fold', 1], ['before', 'End', 37]);
    const folder = folderOf({ '0_Idle.py': script({ f: 1 }), '1_Fold.py': script({ f: 2 }) });
    for (const good of [folder, logOf(['after', 'Idle', 1], ['after', 'Fold', 2])]) {
      expect(irlens('passes', good, bad).stdout).toMatch(/diverge at Fold[^]*app\.log#3: [^]*= 37/);
    }
  });
});

describe('a schema beside a dump', () => {
  const toFork = (text: string) => text.replaceAll('"relax.expr.Function"', '"fork.Function"');
  const dump = toFork(exampleText('before'));
  const schema = toFork(readFileSync(join(ROOT, 'src/families/tvm/schemas/0.27.json'), 'utf8'));

  test('is found by loadFile and by the commands', () => {
    expect(refusal(() => load(dump)).code).toBe('unknown-type');
    const folder = folderOf({ [SCHEMA_FILE]: schema, '1.json': dump, '2.json': dump });
    const [a, b] = [join(folder, '1.json'), join(folder, '2.json')];
    expect(loadFile(a).typeKey).toBe('ir.IRModule');
    expect(irlens('passes', folder).status).toBe(0);
    expect(irlens('diff', a, b, '--html', join(folder, 'report.html')).status).toBe(0);
  });

  test('is passed over by a dump that it does not fit', () => {
    const folder = folderOf({ [SCHEMA_FILE]: schema, 'a.json': exampleText('before-0.25') });
    expect(loadFile(join(folder, 'a.json')).schema.release).toBe('0.25');
  });

  test('is named when it is damaged', () => {
    const folder = folderOf({ [SCHEMA_FILE]: '{', 'a.json': dump });
    expect(refusal(() => loadFile(join(folder, 'a.json'))).message).toContain(SCHEMA_FILE);
  });
});
