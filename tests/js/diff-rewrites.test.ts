// What a diff must never hide, and how it names and folds what it shows.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  diff,
  diffView,
  explain,
  formatDiff,
  functions,
  load,
  loadFile,
  structuralMap,
} from 'irlens';
import { databasePath } from './database-support';
import { Assign, Binary, BUILDERS, Emit, If, Loop } from './diff-programs';
import { example, runCli } from './support';
import { func, v } from './toy-ir';

const indented = (lines: string[]) => lines.map((line) => `    ${line}`);
const def = (name: string, body: string[], decorator = '@T.prim_func') => [
  decorator,
  `def ${name}(A: T.Buffer((64,), "int32"), B: T.Buffer((64,), "int32")):`,
  ...indented(body),
];
const source = (...body: string[]) => `${def('f', body).join('\n')}\n`;
const kernel = (...body: string[]) => load(source(...body));
const moduleOf = (...defs: string[][]) =>
  load(['@I.ir_module', 'class Module:', ...indented(defs.flat())].join('\n'));
const times = <T>(length: number, make: (i: number) => T) =>
  Array.from({ length }, (_, i) => make(i));

const printed = (a, b, options?) => formatDiff(diffView(a, b), options);
const kinds = (a, b) => explain(a, b).rewrites.map(({ kind }) => kind);
const summaries = (a, b) => explain(a, b).rewrites.map(({ summary }) => summary);
const reasons = (a, b) => diff(a, b).changes.map(({ reason }) => reason);
/** The lines of the right side that are printed as new. */
const newLines = (a, b) =>
  [...printed(a, b).matchAll(/^ *\d+ \+ +(.*?)(?: {3}\(.*\))?$/gm)].map(([, line]) => line);

const binary = (op, a, b) => new Binary({ op, a, b });
const emit = (value) => new Emit({ value });
function loop(extent, body, name = 'i') {
  const index = v(name);
  return new Loop({ index, extent, body: body(index) });
}

describe('nothing is hidden', () => {
  test('a wrong common subexpression shows its rewired user', () => {
    const start = ['x = A[0] + 1', 'y = A[1] * 2'];
    const left = kernel(...start, 'z = A[0] + 1', 'B[0] = z');
    expect(newLines(left, kernel(...start, 'B[0] = x'))).toEqual(['B[0] = x']);
    expect(newLines(left, kernel(...start, 'B[0] = y'))).toEqual(['B[0] = y']);
  });

  test.each([6, 7])('2 * 3 folded to %i shows the result', (result) => {
    const target = v('t');
    const left = [new Assign({ target, value: binary('*', 2, 3) }), emit(target)];
    expect(newLines(left, [emit(result)]).join()).toContain(`value=${result}`);
  });

  test('an edit in a statement that moved to another block', () => {
    const left = kernel('B[1] = A[2] * 3 + A[4]', 'for i in range(4):', '    A[i] = 1');
    const right = kernel('for i in range(4):', '    A[i] = 1', '    B[1] = A[2] * 7 + A[4]');
    expect(diff(left, right).changes).toMatchObject([
      { kind: 'moved', reason: expect.stringMatching(/3 vs int 7/) },
    ]);
    expect(newLines(left, right)).toEqual(['B[1] = A[2] * 7 + A[4]']);
  });

  test.each([
    ['was wrapped', ['B[1] = A[2] * 3']],
    ['lay in a loop and lies in a condition', ['for i in range(4):', '    B[1] = A[2] * 3']],
  ])('an edit in a statement that %s', (_, body) => {
    const [left, right] = [kernel(...body), kernel('if A[0] < 9:', '    B[1] = A[2] * 7')];
    expect(reasons(left, right)).toContainEqual(expect.stringMatching(/3 vs int 7/));
    expect(newLines(left, right)).toEqual(['if A[0] < 9:', 'B[1] = A[2] * 7']);
  });

  const widened = (range) => range.with({ extent: range.extent.with({ value: 77 }) });
  const regions = ([first, ...rest]) => [
    first.with({ region: [widened(first.region[0]), first.region[1]] }),
    ...rest,
  ];
  test.each([
    ['T.reads', ({ reads }) => ({ reads: regions(reads) })],
    ['T.writes', ({ writes }) => ({ writes: regions(writes) })],
    ['T.axis', ({ iter_vars: [i, j] }) => ({ iter_vars: [i.with({ dom: widened(i.dom) }), j] })],
  ])('an edited %s is a change of its own beside another', (call, edit) => {
    const left = functions(example('before')).get('leaky_relu');
    const right = structuralMap(functions(example('after')).get('leaky_relu'), [
      ['s_tir.SBlock', (block) => (block.name_hint === 'Y' ? block.with(edit(block)) : block)],
    ]);
    expect(reasons(left, right)).toEqual([
      expect.stringContaining('77'),
      expect.stringContaining('0.25'),
    ]);
    expect(newLines(left, right)).toContainEqual(expect.stringMatching(`${call}.*77`));
  });

  const WORK = ['for i in range(64):', '    B[i] = A[i] * 3 + A[0]'];
  test.each([
    ['another symbol', def('g', ['T.func_attr({"global_symbol": "other"})', ...WORK]), /"other"/],
    ['a loss of visibility', def('g', WORK, '@T.prim_func(private=True)'), /private=True/],
  ])('a rename with %s', (_, renamed, shown) => {
    const left = moduleOf(def('f', WORK));
    expect(kinds(left, moduleOf(def('g', WORK)))).toEqual(['rename']);
    expect(printed(left, moduleOf(renamed))).toMatch(shown);
  });

  test('a long line is not cut', () => {
    const line = (last) => `B[0] = ${times(60, (i) => `A[${i}]`).join(' + ')} + ${last}`;
    expect(newLines(kernel(line(1)), kernel(line(2)))).toEqual([line(2)]);
  });

  test('an added function is shown whole', () => {
    const body = times(80, (i) => `T.step${i}(A)`);
    const right = moduleOf(def('f', WORK), def('g', body));
    expect(newLines(moduleOf(def('f', WORK)), right).slice(-80)).toEqual(body);
  });

  test('a difference in nesting beside another change', () => {
    const calls = (last) =>
      [1, 2, 3, last].map((c) => ({ kind: 'call', op: '+', a: 'p', b: 2, c }));
    const [left, flat] = [4, 9].map((last) => BUILDERS['a TVM graph'](calls(last)));
    const { seq } = flat.body;
    const nested = flat.body.with({
      seq: [flat.body.with({ seq: seq.slice(0, 2) }), ...seq.slice(2)],
    });
    const right = flat.with({ body: nested });
    expect(diff(left, right).changes.length).toBeGreaterThan(diff(left, flat).changes.length);
    expect(printed(left, right)).not.toBe(printed(left, flat));
  });

  test('a variable that two functions share, beside another change', () => {
    const template = example('before');
    const make = (isShared: boolean, c: number) => {
      const first = BUILDERS['a TVM graph']([{ kind: 'call', op: '+', a: 'p', b: 'q', c: 1 }]);
      const second = BUILDERS['a TVM graph']([{ kind: 'call', op: '*', a: 3, b: 4, c }]);
      const members = [first, isShared ? second.with({ params: first.params }) : second];
      const globals = [...template.functions.keys()].slice(0, 2);
      return template.with({
        functions: new Map(globals.map((global, i) => [global, members[i]])),
        global_var_map_: new Map(globals.map((global) => [global.name_hint, global])),
      });
    };
    const alone = reasons(make(true, 1), make(false, 1));
    expect(alone).not.toEqual([]);
    const both = reasons(make(true, 1), make(false, 2));
    expect(both).toHaveLength(alone.length + 1);
    expect(both).toEqual(expect.arrayContaining(alone));
  });
});

describe('functions pair by content', () => {
  const scale = (n) => ['for i in range(64):', `    B[i] = A[i] * ${n} + A[0]`, 'B[0] = A[1] - 5'];
  const other = ['T.sync()', 'if A[3] < 2:', '    T.trap("no")'];
  const pairsOf = (a, b) =>
    diffView(a, b).functions.map(({ lhsName, rhsName }) => [lhsName, rhsName]);

  test('a renumbered and edited kernel passes over its namesake', () => {
    const right = moduleOf(def('k1', other), def('k2', scale(4)));
    expect(pairsOf(moduleOf(def('k1', scale(3))), right)).toEqual([
      ['k1', 'k2'],
      [null, 'k1'],
    ]);
  });

  test('a caller is renamed with its callee', () => {
    const make = (callee, caller) =>
      moduleOf(def(callee, scale(3)), def(caller, [`Module.${callee}(A, B)`]));
    const [left, right] = [make('a', 'b'), make('y', 'x')];
    expect(pairsOf(left, right)).toEqual([
      ['a', 'y'],
      ['b', 'x'],
    ]);
    expect(diff(left, right).changes.map(({ kind }) => kind)).toEqual(['renamed', 'renamed']);
  });
});

test.each(['a TVM graph', 'TVMScript'])('reasons in %s use the words of the text', (name) => {
  const [left, right] = ['*', '+'].map((op) =>
    BUILDERS[name]([{ kind: 'call', op, a: 'p', b: 'q', c: 1 }]),
  );
  const words = [...reasons(left, right), ...summaries(left, right)];
  expect(words).toEqual(times(2, () => expect.stringMatching(/\*.*\+/)));
  expect(words.join()).not.toMatch(/script\.|prim\./);
});

describe('each kind of rewrite', () => {
  const [first, second, third] = ['T.sync()', 'B[1] = A[2] * 3', 'A[0] = 1'];
  const whole = ['for i in range(32):', '    A[i] = B[i] + 1'];
  const split = ['for o, n in T.grid(4, 8):', '    A[o * 8 + n] = B[o * 8 + n] + 1'];
  const nest = (order) => [`for ${order} in T.grid(4, 4):`, '    A[i * 4 + j] = B[i]'];

  test.each([
    ['edit', 'edit', [second], ['B[1] = A[2] * 4']],
    ['add', 'remove', [second], [first, second]],
    ['move', 'move', [first, second, third], [second, third, first]],
    ['wrap', 'unwrap', [second], ['if A[0] < 9:', `    ${second}`]],
    ['split', 'fuse', whole, split],
    ['reorder', 'reorder', nest('i, j'), nest('j, i')],
  ])('%s in text, and backwards %s', (kind, inverse, before, after) => {
    const [left, right] = [kernel(...before), kernel(...after)];
    expect([kinds(left, right), kinds(right, left)]).toEqual([[kind], [inverse]]);
  });

  const work = (x, y = 1) => emit(binary('+', binary('*', x, 5), y));
  test.each([
    ['edit', 'edit', [work(1)], [work(2)]],
    ['add', 'remove', [work(1)], [emit('sync'), work(1)]],
    ['move', 'move', [emit('sync'), work(1), work(2)], [work(1), work(2), emit('sync')]],
    ['wrap', 'unwrap', [work(1)], [new If({ test: true, body: [work(1)] })]],
    [
      'split',
      'fuse',
      [loop(32, (i) => [work(i)])],
      [loop(4, (o) => [loop(8, (n) => [work(binary('+', binary('*', o, 8), n))], 'n')], 'o')],
    ],
    [
      'reorder',
      'reorder',
      [loop(4, (i) => [loop(4, (j) => [work(i, j)], 'j')])],
      [loop(4, (j) => [loop(4, (i) => [work(i, j)])], 'j')],
    ],
  ])('%s in an own IR, and backwards %s', (kind, inverse, before, after) => {
    const [left, right] = [func([], before), func([], after)];
    expect([kinds(left, right), kinds(right, left)]).toEqual([[kind], [inverse]]);
  });

  test('unroll, in text and in an own IR', () => {
    const copies = kernel(...times(4, (i) => `A[${i}] = B[${i}] + 1`));
    expect(kinds(kernel('for i in range(4):', whole[1]), copies)).toEqual(['unroll']);
    const ownCopies = func([], times(4, work));
    expect(kinds(func([], [loop(4, (i) => [work(i)])]), ownCopies)).toEqual(['unroll']);
  });

  test('extract, and backwards inline', () => {
    const piece = ['x = T.exp(A[0])', 'y = T.log(x)', 'B[0] = T.sqrt(y)'];
    const kept = [first, second, third, 'T.done()'];
    const left = moduleOf(def('main', [...kept, ...piece]));
    const right = moduleOf(def('main', [...kept, 'Module.part(A, B)']), def('part', piece));
    expect([kinds(left, right), kinds(right, left)]).toEqual([['extract'], ['inline']]);
  });

  test('extractions of one size are one rewrite', () => {
    const piece = (call) => [`${call} = T.${call}(A[0])`, `B[0] = T.${call}_again(${call})`];
    const kept = [first, second, third, 'T.done()'];
    const left = moduleOf(def('main', [...piece('exp'), ...kept, ...piece('log')]));
    const right = moduleOf(
      def('main', ['Module.p(A, B)', ...kept, 'Module.q(A, B)']),
      def('p', piece('exp')),
      def('q', piece('log')),
    );
    expect(summaries(left, right)).toEqual([
      'main: 2 statements extracted into a new function, 2 places',
    ]);
  });

  test('a hole does not count from one function to the next', () => {
    const kernels = (extra) =>
      moduleOf(...times(4, (i) => def(`k${i}`, [`T.work${i}()`, ...extra(i)])));
    const text = printed(
      kernels(() => []),
      kernels((i) => [`T.wait(${i})`]),
    );
    expect(text).toMatch(/‹1› in k1 .*‹2› in k2 .*‹3› in k3/s);
  });

  test('allocations that were hoisted and edited pair by their users', () => {
    const uses = ['p[0] = A[0]', 'q[0] = A[1] + 1', 'B[0] = p[0] * q[0]'];
    const allocations = (names, extra) => names.map((name) => `${name} = T.alloc((1,)${extra})`);
    const left = kernel(...allocations(['p', 'q'], ', align=64'), ...uses);
    const right = kernel(...allocations(['q', 'p'], ''), ...uses);
    expect(newLines(left, right).filter((line) => uses.includes(line))).toEqual([]);
  });

  test('a split names its loops, and a wrong factor', () => {
    const wrong = kernel(split[0].replace('8', '7'), split[1]);
    expect(summaries(kernel(...whole), wrong)).toEqual([
      expect.stringContaining('loop i (32) split into o (4), n (7), with 28 iterations for 32'),
    ]);
  });
});

describe('folding', () => {
  const stores = (value: (i: number) => string) =>
    kernel(...times(12, (i) => `B[${i}] = A[${i}] ${value(i)}`));
  const left = stores(() => '* 2');

  test('one rule in many places is shown once, and owns every change', () => {
    const right = stores(() => '<< 1');
    const [rewrite, ...others] = explain(left, right).rewrites;
    expect([rewrite.places.length, rewrite.changes, others]).toEqual([12, times(12, (i) => i), []]);
    expect(newLines(left, right)).toEqual(['B[0] = A[0] << 1']);
    expect(printed(left, right)).toMatch(/likewise.* 4-14$/m);
  });

  test('what varies is a hole, and each of its values is listed', () => {
    const text = printed(
      left,
      stores((i) => `<< ${[30, 50, 70][i % 3]}`),
    );
    expect(text).toContain('A[0] << ‹30›');
    expect(text).toContain('‹50› at 4, 7 … 13');
    expect(text).toContain('‹70› at 5, 8 … 14');
  });

  test('a hole that counts is a range, which a number out of step breaks', () => {
    expect(
      printed(
        left,
        stores((i) => `<< ${20 + i}`),
      ),
    ).toMatch(/‹2[01]\.\.31›/);
    const broken = printed(
      left,
      stores((i) => `<< ${i === 6 ? 99 : 20 + i}`),
    );
    expect(broken).toMatch(/\.\.25›.*‹99› at 9.*‹27\.\.31›/s);
  });

  test.each([0, 5, 11])('a slip at place %i is shown as an exception', (odd) => {
    const text = printed(
      left,
      stores((i) => `<< ${i === odd ? 30 : 20}`),
    );
    expect(text.split('unlike the rest:')[1]).toContain(`+ B[${odd}] = A[${odd}] << 30`);
  });

  test('a folded rewrite names every function that it touches', () => {
    const names = times(40, (i) => `kernel_${i}_x`);
    const make = (...first) =>
      moduleOf(...names.map((name, i) => def(name, [...first, `B[0] = ${i}`])));
    const [before, after] = [make(), make('T.func_attr({"tuned": True})')];
    expect(newLines(before, after)).toHaveLength(1);
    const text = printed(before, after);
    expect(names.filter((name) => !text.includes(name))).toEqual([]);
  });
});

describe('explain', () => {
  test('finds no rewrite between equal values', () => {
    expect(explain(example('before'), example('renamed'))).toEqual({
      equal: true,
      approximate: false,
      rewrites: [],
    });
  });

  test('on databases, gives each change to one rewrite, whose places are its own', () => {
    const [a, b] = ['before-0.27', 'after-0.27'].map((name) => loadFile(databasePath(name)));
    const [{ changes }, { rewrites }] = [diff(a, b), explain(a, b)];
    const owned = rewrites.flatMap((rewrite) => rewrite.changes).sort((x, y) => x - y);
    expect(changes.length).toBeGreaterThan(1);
    expect(owned).toEqual(times(changes.length, (i) => i));
    const where = ({ lhs, rhs }) => `${lhs} ${rhs}`;
    for (const rewrite of rewrites) {
      expect(rewrite.changes.map((i) => where(changes[i]))).toEqual(
        expect.arrayContaining(rewrite.places.map(where)),
      );
    }
  });
});

describe('irlens diff', () => {
  const folder = mkdtempSync(join(tmpdir(), 'irlens-rewrites-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const sum = times(30, (i) => `A[${i}]`).join(' + ');
  const texts = [
    source(...times(5, (i) => `B[${i}] = ${sum} * 2`)),
    source(...times(5, (i) => `B[${i}] = ${sum} * 777`), 'T.sync()'),
  ];
  const [left, right] = texts.map((text) => load(text));
  texts.forEach((text, i) => writeFileSync(join(folder, `${'ab'[i]}.py`), text));

  function output(...flags: string[]): string {
    const { status, stdout, stderr } = runCli(['diff', 'a.py', 'b.py', ...flags], { cwd: folder });
    expect([status, stderr]).toEqual([1, '']);
    return stdout;
  }
  const editsIn = (text: string) => text.match(/^ *\d+ \+ .*777/gm).length;

  test('prints what formatDiff gives, folded and uncut', () => {
    const text = output();
    expect(text).toBe(`a.py and b.py: ${printed(left, right)}\n`);
    expect(text).toContain(`${sum} * 777`);
    expect(editsIn(text)).toBe(1);
  });

  test('--summary has a line for each rewrite', () => {
    const [edit, add] = summaries(left, right);
    expect(output('--summary').split('\n').slice(1)).toEqual([
      'not compared: types that the text leaves out',
      `1. ${edit}`,
      `2. ${add}`,
      '',
    ]);
  });

  test('--each shows every place, and --max-changes implies it', () => {
    expect([editsIn(output('--each')), editsIn(output('--max-changes', '3'))]).toEqual([5, 3]);
  });

  test('--width cuts lines around what differs', () => {
    const text = output('--width', '60');
    expect(text.match(/^ *\d+ [-+] .*/gm).filter(({ length }) => length > 60)).toEqual([]);
    expect(editsIn(text)).toBe(1);
  });

  test('--json has the changes and the rewrites', () => {
    const wanted = { ...diff(left, right), rewrites: explain(left, right).rewrites };
    expect(JSON.parse(output('--json'))).toEqual(JSON.parse(JSON.stringify(wanted)));
  });
});
