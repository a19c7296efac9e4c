import { spawnSync } from 'node:child_process';
import { type Loaded, save } from 'irlens';
import { fixture, moduleKit } from './recursion-support.js';
import { runCli } from './support.js';

const cycles = (module: Loaded, ...flags: string[]) =>
  runCli(['cycles', '-', ...flags], { input: save(module) });
const named = (name: string) => fixture('0.27', name).module;
const { global, moduleOf } = moduleKit();

test('a group is shown with a cycle and its call sites', () => {
  const { status, stdout } = cycles(named('withKernel'));
  expect(status).toBe(1);
  expect(stdout.trimEnd().split('\n')).toEqual([
    'group: a, b',
    '  cycle: a -> b -> a',
    '    a calls b at <root>.functions["a"].body.body.op',
    '    b calls a at <root>.functions["b"].body.body.op',
  ]);
});

test('a note says when --all would find more', () => {
  expect(cycles(named('acyclic'))).toMatchObject({ status: 0, stdout: 'no recursion\n' });
  expect(cycles(named('beyondTvm')).stdout).toContain('--all shows 3 groups');
  const { status, stdout } = cycles(named('beyondTvm'), '--all', '--json');
  expect(status).toBe(1);
  expect(JSON.parse(stdout)[2]).toMatchObject({
    functions: ['p', 'q'],
    cycle: [{ from: 'p', path: { text: '<root>.functions["p"].body.value.op' } }, { from: 'q' }],
  });
});

test('an undefined function is trouble', () => {
  const { status, stderr } = cycles(moduleOf([[global('main'), global('gone')]]));
  expect(status).toBe(2);
  expect(stderr).toMatch(/standard input: .*"main".*"gone"/);
});

describe('awkward names', () => {
  const names = ['a"b', 'end\\', '\\N', '&lt;', '<b>', 'x\n\0\x1b', '} ->', 'é'.repeat(20_000)];
  const globals = names.map(global);
  const ring = moduleOf(globals.map((name, i) => [name, globals[(i + 1) % names.length]]));

  test('do not reach the terminal as controls', () => {
    expect(cycles(ring).stdout).toContain('x\\n\\u0000\\u001b');
  });

  test('are drawn by Graphviz as they are', () => {
    const input = cycles(ring, '--dot').stdout;
    const { stdout, stderr, error } = spawnSync('dot', ['-Tjson'], { input, encoding: 'utf8' });
    if (error) throw new Error("this test needs Graphviz's `dot` on PATH", { cause: error });
    expect(stderr).toBe('');
    const { objects, edges } = JSON.parse(stdout);
    const drawn = objects.map((node: Loaded) => node._ldraw_.at(-1).text);
    expect(drawn).toEqual(expect.arrayContaining([...names.slice(0, 5), '} ->']));
    expect([objects.length, edges.length]).toEqual([names.length, names.length]);
  });
});
