import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { explain, load, loadFile, passStages, SCHEMA_FILE, tracePasses } from 'irlens';
import { exampleText, refusal, ROOT, runCli } from './support.js';

/** A module of kernels, each of which stores its number. */
function script(kernels: Record<string, number>): string {
  const functions = Object.entries(kernels).map(
    ([name, value]) =>
      `    @T.prim_func\n    def ${name}(A: T.Buffer((4,), "int32")):\n        A[0] = ${value}\n`,
  );
  return `@I.ir_module\nclass Module:\n${functions.join('\n')}`;
}

const traceOf = (files: Record<string, string>) =>
  tracePasses(Object.keys(files), (file) => load(files[file]));

async function story(files: Record<string, string>): Promise<string[]> {
  const { steps } = await traceOf(files);
  return steps.flatMap(({ pass, changes }) =>
    changes.map(({ kind, lhsName, rhsName }) => `${pass} ${kind} ${rhsName ?? lhsName}`).sort(),
  );
}

function folderOf(files: Record<string, string | Uint8Array>): string {
  const folder = mkdtempSync(join(tmpdir(), 'irlens-passes-'));
  folders.push(folder);
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return folder;
}
const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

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
      '2_Filter.py': `${script({})}    pass\n`,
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
