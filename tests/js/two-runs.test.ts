import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareTraces, load } from 'irlens';
import { type Dumps, filesOf, folderOf, type Kernels, script } from './passes-support.js';
import { runCli } from './support.js';

const sourceOf = (files: Record<string, string>) => ({
  files: Object.keys(files),
  load: (file: string) => load(files[file]),
});
const compare = (good: Dumps, bad: Dumps) =>
  compareTraces(sourceOf(filesOf(good)), sourceOf(filesOf(bad)));

async function blame(good: Dumps, bad: Dumps): Promise<string | null> {
  const { divergence: found } = await compare(good, bad);
  return found && `${found.pass}: ${found.functions.join()}${found.orderOnly ? ' (order)' : ''}`;
}

/** Two runs of the same passes. A stage with one module is the same in both. */
function runs(...stages: [string, Kernels, Kernels?][]): [Dumps, Dumps] {
  return [
    stages.map(([pass, good]) => [pass, good]),
    stages.map(([pass, good, bad]) => [pass, bad ?? good]),
  ];
}

const STORES = ['A[0] = A[1] * 7', 'A[2] = T.max(A[3], 5)', 'T.evaluate(T.f(A.data))'];
const SHUFFLED = [STORES[2], STORES[0], STORES[1]];

describe('the divergence', () => {
  test('is the first pass after which a function never agrees again', async () => {
    const result = await compare(
      ...runs(
        ['In', { f: 1, g: 1, h: 1 }],
        ['Noise', { f: 2, g: 1, h: 1 }, { f: 3, g: 1, h: 1 }],
        ['Bug', { f: 2, g: 2, h: 1 }, { f: 3, g: 9, h: 1 }],
        ['Tidy', { f: 4, g: 2, h: 2 }, { f: 4, g: 9, h: 9 }],
        ['Late', { f: 5, g: 2, h: 2 }, { f: 6, g: 9, h: 9 }],
      ),
    );
    expect(result.divergence).toEqual({ pass: 'Bug', functions: ['g'], orderOnly: false });
    expect(result.lasting.map(({ names, step }) => `${names} ${result.steps[step].pass}`)).toEqual([
      'g Bug',
      'h Tidy',
      'f Late',
    ]);
    expect(result.vanished).toEqual([{ names: ['f'], step: 1, until: 3, orderOnly: false }]);
  });

  test('passes over moved statements only while a later pass brings another difference', async () => {
    const start: Parameters<typeof runs> = [
      ['In', { f: 1, g: 1 }],
      ['Shuffle', { f: STORES, g: 1 }, { f: SHUFFLED, g: 1 }],
    ];
    const ending = (good: Kernels, bad: Kernels) => blame(...runs(...start, ['Last', good, bad]));
    expect(await ending({ f: STORES, g: 2 }, { f: SHUFFLED, g: 2 })).toBe('Shuffle: f (order)');
    expect(await ending({ f: STORES, g: 2 }, { f: SHUFFLED, g: 3 })).toBe('Last: g');
    expect(await ending({ f: STORES, g: 2 }, { f: SHUFFLED.slice(1), g: 2 })).toBe('Last: f');
    expect(await ending({ f: STORES, g: 2 }, { f: STORES, g: 2 })).toBeNull();
  });

  test('names no pass when the inputs differ', async () => {
    const { steps, step } = await compare(
      ...runs(['A_before', { f: 1 }, { f: 2 }], ['A', { f: 3 }, { f: 4 }]),
    );
    expect(steps[step!]).toMatchObject({ pass: 'A', before: true });
  });

  test("is an outer pass when it spoils an inner one's input", async () => {
    const stages = runs(
      ['Outer_before', { f: 1 }],
      ['-Inner_before', { f: 2 }, { f: 9 }],
      ['-Inner', { f: 3 }, { f: 10 }],
      ['Outer', { f: 3 }, { f: 10 }],
    );
    expect(await blame(...stages)).toBe('Outer: f');
  });
});

describe('a function that differs, and then', () => {
  const MAIN = ['Module.g(A)'];
  const after = (...stages: Parameters<typeof runs>) =>
    runs(['In', { f: 1, g: STORES }], ['Bug', { f: 2, g: STORES }, { f: 9, g: STORES }], ...stages);

  test.each<[string, Parameters<typeof runs>, string | null]>([
    ['is dropped as unused', [['Prune', { g: STORES }]], null],
    ['is inlined', [['Inline', { g: 2 }, { g: 9 }]], 'Bug: f'],
    [
      'has its body extracted',
      [['Split', { f: MAIN, g: STORES, k: 2 }, { f: MAIN, g: STORES, k: 9 }]],
      'Bug: f',
    ],
    [
      'agrees, as another that was there begins to differ',
      [['X', { f: 3, g: 2 }, { f: 3, g: 9 }]],
      'X: g',
    ],
    ['waits while another module is built', [['Aside', { a: STORES, b: 1, c: 1 }]], 'Bug: f'],
    [
      'is filtered out and comes back',
      [
        ['Filter', { g: STORES }],
        ['Filter', { f: 2 }, { f: 9 }],
      ],
      'Bug: f',
    ],
  ])('%s', async (_, stages, expected) => {
    expect(await blame(...after(...stages))).toBe(expected);
  });

  test('is left behind by a compiler that goes on with its callees, still differs', async () => {
    const stages = runs(
      ['In', { main: MAIN, g: 1 }],
      ['Bug', { main: MAIN, g: 1 }, { main: [...MAIN, ...MAIN], g: 1 }],
      ['BindTarget', { g: 2 }],
    );
    expect(await blame(...stages)).toBe('Bug: main');
  });

  test('is renamed, answers to both names', async () => {
    const [good, bad] = after(['Rename', { k: 2, g: STORES }, { k: 9, g: STORES }]).map(filesOf);
    const select = (name: string) => name === 'k';
    const { divergence, lasting } = await compareTraces(sourceOf(good), sourceOf(bad), { select });
    expect([divergence?.pass, lasting[0].names]).toEqual(['Bug', ['f', 'k']]);
  });
});

describe('runs with other passes', () => {
  /** `A=2` is the pass A, after which f stores 2. */
  const run = (text: string): Dumps =>
    text.split(' ').map((stage) => [stage.split('=')[0], { f: Number(stage.split('=')[1]) }]);

  test.each([
    ['In=1 A=2 B=3 C=4', 'In=1 A=2 C=5', 'B'],
    ['In=1 A=2 B=2 C=4', 'In=1 A=2 C=5', 'C'],
    ['In=1 A=2 B=3 C=4', 'In=1 A=2 C=4', null],
    ['In=1 A=2 C=4', 'In=1 A=2 New=9 C=5', 'New'],
    ['In=1 A=2 C=4', 'In=1 A=2 A=3 C=5', 'A'],
    ['In=1 S=2 A=3 S=4 B=5', 'In=1 A=3 S=4 B=6', 'B'],
    ['In=1 Old=2 C=3', 'In=1 New=2 C=3', null],
    ['In=1 Old=2 C=3', 'In=1 New=9 C=4', 'New'],
    ['In=1 A=2 B=3', 'In=1 B=5 A=3', null],
    ['In=1 A=2 B=2 C=3', 'In=1 A=2', 'C'],
    ['A_before=1 A=2 B=3', 'B_before=1 B=4', 'A'],
    ['In=1 -X=2 -Y=3 Outer=3 Y=4', 'In=1 Y=5', 'Outer'],
    ['In=1 -X=2 sequential=2 Y=4', 'In=1 Y=5', 'X'],
    ['In=1 A=2 B=3', 'In=1 -A=2 -New=9 -B=4 Wrapper=4', 'New'],
  ])('%s against %s: %s', async (good, bad, pass) => {
    for (const sides of [[good, bad], ...(good.includes('Old') ? [] : [[bad, good]])]) {
      const { divergence } = await compare(run(sides[0]), run(sides[1]));
      expect(divergence?.pass ?? null).toBe(pass);
    }
  });

  test('an input that only one kind of trace records is no difference', async () => {
    const { steps, vanished } = await compare(run('A_before=1 A=2 B_before=7 B=3'), run('A=2 B=3'));
    expect([steps.map(({ pass }) => pass), vanished]).toEqual([['A', 'B'], []]);
  });

  test('a compilation inside a pass that one run lacks is not blamed for that pass', async () => {
    const good: Dumps = [
      ['In', { f: 1 }],
      ['BindTarget', { constant: STORES }],
      ['Filter', {}],
      ['Fold', { f: 2 }],
    ];
    expect(await blame(good, [['In', { f: 1 }]])).toBe('Fold: f');
  });
});

test('bad arguments are refused', async () => {
  const source = sourceOf({});
  for (const call of [
    () => compareTraces(source, null as never),
    () => compareTraces(source, source, { select: 'f' as never }),
    () => compareTraces(source, source, { ignoreAttrs: 'x' as never }),
  ]) {
    await expect(call()).rejects.toMatchObject({ code: 'bad-argument' });
  }
});

describe('irlens passes GOOD BAD', () => {
  const [goodFiles, badFiles] = runs(
    ['In', { f: 1, g: 1, shapes: 1 }],
    ['Shuffle', { f: 1, g: 1, shapes: STORES }, { f: 1, g: 1, shapes: SHUFFLED }],
    ['Bug', { f: 20, g: 1, shapes: STORES }, { f: 37, g: 1, shapes: SHUFFLED }],
    ['Later', { f: 20, g: 2, shapes: 1 }, { f: 37, g: 41, shapes: 1 }],
  ).map(filesOf);
  const [good, bad] = [goodFiles, badFiles].map(folderOf);

  test('explains the divergence alone, and lists the rest', () => {
    const { status, stdout, stderr } = runCli(['passes', good, bad]);
    expect([status, stderr]).toEqual([1, '']);
    expect(stdout).toMatch(/diverge at Bug, in f\.[^]*A\[0\] = 37[^]*Later: g/);
    expect(stdout).toContain('from Shuffle until Later (order only): shapes');
    expect(stdout).not.toMatch(/T\.max|= 41/);
  });

  test('narrows to --function, in --json too', () => {
    const { stdout } = runCli(['passes', good, bad, '--function', 'g*', '--json']);
    expect(JSON.parse(stdout)).toMatchObject({
      divergence: { pass: 'Later', functions: ['g'], orderOnly: false },
      diff: { changes: [{ function: 'g' }] },
    });
    expect(runCli(['passes', good, bad, '--function', 'shapes']).status).toBe(0);
    expect(runCli(['passes', good, bad, '--function', 'absent']).stderr).toContain('no function');
  });

  test('an unreadable dump casts doubt on either answer', () => {
    const broken = { '0001_Shuffle.py': '' };
    expect(runCli(['passes', good, folderOf({ ...goodFiles, ...broken })]).status).toBe(2);
    const run = runCli(['passes', good, folderOf({ ...badFiles, ...broken })]);
    expect(run).toMatchObject({ status: 1, stdout: expect.stringContaining('unreadable') });
  });

  test('--html holds the two dumps at the divergence, and the verdict', () => {
    const html = join(folderOf({ 'a.py': script({}) }), 'report.html');
    expect(runCli(['passes', good, bad, '--html', html]).status).toBe(1);
    const launch = JSON.parse(/id="launch">(.*?)<\/script>/.exec(readFileSync(html, 'utf8'))![1]);
    expect(launch).toMatchObject({
      note: expect.stringContaining('diverge at Bug'),
      files: [good, bad].map((folder) => ({ name: join(folder, '0002_Bug.py') })),
    });
  });
});
