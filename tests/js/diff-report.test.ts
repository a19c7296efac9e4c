import {
  assertStructuralEqual,
  diff,
  diffView,
  duplicates,
  float,
  formatDiff,
  functions,
  mismatchExcerpts,
  print,
  structuralMap,
  Tensor,
} from 'irlens';
import { example, intImm, refusal, variable } from './support';
import { box, caught, func, v } from './toy-ir';

const [before, renamed, after] = ['before', 'renamed', 'after'].map(example);

const marked = (lines, site) => site.marks.map((m) => lines[m.line].slice(m.start, m.end));

/** The text above each run of carets. */
function underlined(text: string): string[] {
  const lines = text.split('\n');
  return lines.flatMap((line, i) =>
    /^[ ^]+$/.test(line)
      ? [...line.matchAll(/\^+/g)].map((run) => lines[i - 1].substr(run.index, run[0].length))
      : [],
  );
}

const globalOf = (module, name) => module.global_var_map_.get(name);

function withFunctions(module, entries) {
  return module.with({
    functions: new Map(entries),
    global_var_map_: new Map(entries.map(([global]) => [global.name_hint, global])),
  });
}

const withAttrs = (node, __dict__) =>
  node.with({ attrs: new (node.schema.nodeClass('ir.DictAttrs'))({ __dict__ }) });

/** `before`, with the extent of the outer loop of leaky_relu replaced. */
function withExtent(extent) {
  const kernel = functions(before).get('leaky_relu');
  const edited = structuralMap(kernel, [
    ['tirx.For', (loop) => (loop.extent.value === 1 ? loop.with({ extent }) : loop)],
  ]);
  return withFunctions(
    before,
    [...before.functions].map(([g, f]) => [g, f === kernel ? edited : f]),
  );
}

describe('diff', () => {
  test('renamed variables are no change', () => {
    expect(diff(before, renamed)).toEqual({
      equal: true,
      approximate: false,
      changes: [],
      coarse: [],
    });
  });

  test('a change has its function, both paths and a reason, and survives JSON', () => {
    const { equal, changes } = diff(before, after);
    expect(equal).toBe(false);
    expect(changes).toMatchObject([{ kind: 'changed', function: 'leaky_relu', hidden: false }]);
    expect(changes[0].reason).toMatch(/0\.125.*0\.25/);
    expect(JSON.parse(JSON.stringify(changes))[0].lhs.text).toBe(String(changes[0].lhs));
  });

  test('paths lead to the values that differ', () => {
    const [change] = diff({ k: [1, 2] }, { k: [1, 3] }).changes;
    expect(change.lhs.steps).toEqual([
      { kind: 'mapItem', key: 'k' },
      { kind: 'arrayItem', key: 1 },
    ]);
    expect([change.lhs.value, change.rhs.value, change.function]).toEqual([2, 3, null]);
  });

  test('free variables pair up unless that is turned off', () => {
    const [x, y] = [variable('x'), variable('y')];
    expect(diff(x, y).equal).toBe(true);
    expect(diff(x, y, { mapFreeVars: undefined }).equal).toBe(true);
    expect(diff(x, y, { mapFreeVars: false }).equal).toBe(false);
  });

  test('an added function has its right name and no left path', () => {
    const fewer = withFunctions(
      before,
      [...before.functions].filter(([g]) => g.name_hint !== 'main'),
    );
    expect(diff(fewer, before).changes).toMatchObject([
      { kind: 'added', function: 'main', lhs: null, hidden: false },
    ]);
  });

  test('two releases are compared approximately', () => {
    expect(diff(before, example('before-0.26'))).toMatchObject({ equal: true, approximate: true });
  });

  test('unknown options are refused', () => {
    expect(refusal(() => diff(1, 2, { mapFreeVar: true })).code).toBe('bad-argument');
  });

  test('a change is hidden just when TVMScript would not show it', () => {
    const attributed = (value) => withAttrs(before, { n: value });
    expect(diff(attributed(2), attributed(intImm(2))).changes).toMatchObject([{ hidden: true }]);
    expect(diff(attributed(2), attributed(3)).changes).toMatchObject([{ hidden: false }]);
  });

  test('hidden shows in JSON', () => {
    const { changes } = diff(withAttrs(before, { n: 2 }), withAttrs(before, { n: intImm(2) }));
    expect(JSON.parse(JSON.stringify(changes))).toMatchObject([{ hidden: true }]);
  });

  test('a change too deep to locate exactly is not called hidden', () => {
    const doubled = (leaf) =>
      Array.from({ length: 300 }).reduce((half) => box([half, half]), box(leaf));
    expect(diff(doubled(1), doubled(2)).changes.map(({ hidden }) => hidden)).toEqual([false]);
  });

  test.each([30, 60])('a change under %i levels of sharing is marked where it is', (levels) => {
    const doubled = (leaf) => {
      let value = box(leaf);
      for (let i = 0; i < levels; i++) value = box([value, value]);
      return value;
    };
    const view = diffView(doubled(71), doubled(72));
    expect(new Set(view.diff.changes.map((change) => change.hidden))).toEqual(new Set([false]));
    const [pair] = view.functions;
    expect(marked(pair.text().rhs, pair.changes[0].rhs)).toContain('72');
  });

  test('the use of another variable is not hidden, though only a name differs', () => {
    const [x, y] = [v('x'), v('y')];
    expect(diff(func([x, y], box(x)), func([x, y], box(y))).changes).toMatchObject([
      { hidden: false },
    ]);
  });
});

describe('diffView', () => {
  test('marks the differing tokens in the text of the function', () => {
    const pair = diffView(renamed, after).functions.find(({ changes }) => changes.length > 0);
    const [{ lhs, rhs, label }] = pair.changes;
    const text = pair.text();
    expect([pair.lhsName, label]).toEqual(['leaky_relu', 'block result']);
    expect(marked(text.lhs, lhs)).toEqual([expect.stringContaining('0.125')]);
    expect(marked(text.rhs, rhs)).toEqual([expect.stringContaining('0.25')]);
    expect(lhs.lines).toEqual([lhs.marks[0].line]);
  });

  test("a loop's own lines leave out its body", () => {
    const view = diffView(before, withExtent(intImm(7, 'int64')));
    const [{ rhs, label }] = view.functions.flatMap(({ changes }) => changes);
    expect(label).toMatch(/^loop i/);
    expect(rhs.lines).toHaveLength(1);
  });

  test('lists the functions of equal modules, and aligns lines whatever the names', () => {
    const pairs = diffView(before, renamed).functions;
    expect(pairs.map((pair) => pair.lhsName)).toEqual(['dense', 'leaky_relu', 'main']);
    const { lhs, rhs, rows } = pairs[2].text();
    expect(lhs).not.toEqual(rhs);
    expect(rows).toEqual(lhs.map((_, i) => [i, i]));
  });

  test('an inserted line stands beside nothing', () => {
    const items = Array.from({ length: 30 }, (_, i) => `item number ${i}`);
    const { rhs, rows } = diffView(items, items.toSpliced(9, 0, 'new')).functions[0].text();
    const lone = rows.filter((row) => row.includes(null));
    expect(lone.map(([left, right]) => [left, rhs[right].trim()])).toEqual([[null, '"new",']]);
  });

  test('columns count as JavaScript strings do', () => {
    const [pair] = diffView(['é😀', 1], ['é😀', 2]).functions;
    expect(marked(pair.text().rhs, pair.changes[0].rhs)).toEqual(['2']);
  });
});

describe('formatDiff', () => {
  test('gives a summary, a heading and the underlined tokens', () => {
    const text = formatDiff(diffView(before, after));
    expect(text).toMatch(
      /^1 rewrite in 1 of 3 functions\n\nleaky_relu › block Y: `.*0\.125.*` → `.*0\.25.*`\n/,
    );
    expect(underlined(text)).toEqual(
      ['T.float32(0.125)', 'T.float32(0.25)'].map((s) => expect.stringContaining(s.slice(10, -1))),
    );
    expect(text.split('\n').length).toBeLessThanOrEqual(9);
  });

  test('colour takes the place of carets', () => {
    const text = formatDiff(diffView(before, after), { color: true });
    expect(text).toContain('\x1b[1m\x1b[4m\x1b[32m0.25\x1b[0m');
    expect(text).not.toContain('^');
  });

  test('long lines are cut around the change', () => {
    const sentence = (word) => `${'a '.repeat(200)}${word}${' z'.repeat(200)}`;
    const text = formatDiff(diffView(sentence('old'), sentence('new')), { width: 60 });
    expect(underlined(text)).toEqual(['old', 'new']);
    for (const line of text.split('\n').slice(3)) expect(line.length).toBeLessThanOrEqual(60);
  });

  test('a hidden change is marked, and its two lines differ', () => {
    const text = formatDiff(
      diffView(withAttrs(before, { n: 2 }), withAttrs(before, { n: intImm(2) })),
    );
    expect(text).toContain('int 2 vs int32 2 (hidden)');
    const [left, right] = [/ - (.*)/, / \+ (.*)/].map((line) => line.exec(text)[1]);
    expect(left).not.toBe(right);
  });

  test('changes past the limit are counted', () => {
    const view = diffView({ a: 1, b: 2, c: 3 }, { a: 4, b: 5, c: 6 });
    const text = formatDiff(view, { maxChanges: 1 });
    expect(text.match(/changed: /g)).toHaveLength(1);
    expect(text).toMatch(/… 2 more changes$/);
  });

  test('control characters in names stay text', () => {
    const global = globalOf(before, 'dense').with({ name_hint: 'a\x1b[2J\nb' });
    const more = withFunctions(before, [
      ...before.functions,
      [global, functions(after).get('leaky_relu')],
    ]);
    for (const stat of [false, true]) {
      const text = formatDiff(diffView(before, more), { stat });
      expect(text).toMatch(/a\\(u00|x)1b\[2J\\nb/);
      expect(text).not.toContain('\x1b');
    }
  });

  test('bad arguments are refused', () => {
    expect(refusal(() => formatDiff(diff(1, 2))).code).toBe('bad-argument');
    expect(refusal(() => formatDiff(diffView(1, 2), { context: -1 })).code).toBe('bad-argument');
  });
});

describe('the short rendering of a mismatch', () => {
  test('underlines the place on each side', () => {
    const { message } = caught(() => assertStructuralEqual(before, after));
    expect(underlined(message)).toEqual([
      expect.stringContaining('0.125'),
      expect.stringContaining('0.25'),
    ]);
    expect(mismatchExcerpts(before, renamed)).toBeNull();
  });

  test.each([
    ['deep', (leaf) => Array.from({ length: 200_000 }).reduce((inner) => [inner], leaf)],
    ['wide', (leaf) => [...Array(200_000).keys(), leaf]],
    ['much shared', (leaf) => Array.from({ length: 80 }).reduce((inner) => [inner, inner], leaf)],
  ])('stays short for a %s value', (_, around) => {
    const { message } = caught(() => assertStructuralEqual(around(41), around(float(42))));
    expect(message.length).toBeLessThan(1500);
    expect(underlined(message)).toEqual(['41', '42.0']);
  });
});

describe('duplicates', () => {
  const { main, dense, leaky_relu } = Object.fromEntries(functions(before));
  const named = (name) => globalOf(before, 'main').with({ name_hint: name });

  test('global_symbol and the names of variables do not count, but a constant does', () => {
    const module = withFunctions(before, [
      [named('b'), withAttrs(leaky_relu, { global_symbol: 'b' })],
      [named('a'), withAttrs(functions(renamed).get('leaky_relu'), { global_symbol: 'a' })],
      [named('c'), withAttrs(functions(after).get('leaky_relu'), { global_symbol: 'c' })],
      [named('d'), dense],
    ]);
    expect(duplicates(module)).toEqual([['a', 'b']]);
  });

  test('a call of itself matches a call of itself, not a call of the other', () => {
    const calling = (callee) =>
      structuralMap(main, [['ir.GlobalVar', (g) => (g.name_hint === 'dense' ? callee : g)]]);
    const [f, g, h] = ['f', 'g', 'h'].map(named);
    const module = withFunctions(before, [
      [f, calling(f)],
      [g, calling(g)],
      [h, calling(f)],
    ]);
    expect(duplicates(module)).toEqual([['f', 'g']]);
  });

  test('anything but a module is refused', () => {
    expect(refusal(() => duplicates([1])).message).toMatch(/expected a module/);
  });
});

describe('reasons', () => {
  const reasons = (a, b) => diff(a, b).changes.map((change) => change.reason);
  const kernel = functions(before).get('leaky_relu');

  test('name the kinds of a loop', () => {
    const vectorized = structuralMap(kernel, [
      ['tirx.For', (loop) => (loop.extent.value === 1 ? loop : loop.with({ kind: 2 }))],
    ]);
    expect(reasons(kernel, vectorized)).toEqual(['kind: serial vs vectorized']);
  });

  test('give an added binding with its operator', () => {
    const main = functions(before).get('main');
    const [block] = main.body.blocks;
    const logits = block.bindings[2].var;
    const softmax = block.bindings[3];
    const extra = softmax.with({ var: logits.with({ name: 'extra' }) });
    const blocks = [block.with({ bindings: [...block.bindings, extra] })];
    expect(reasons(main, main.with({ body: main.body.with({ blocks }) }))).toEqual([
      'only the right has the binding "extra" = relax.nn.softmax(...)',
    ]);
  });

  test('say dtype once', () => {
    expect(reasons(variable('x').ty, variable('x', 'int64').ty)).toEqual(['dtype: int32 vs int64']);
  });

  test('give the number in a scalar tensor', () => {
    const scalar = (number) => new Tensor({ data: Float32Array.of(number), shape: [] });
    expect(reasons(scalar(0.125), scalar(0.25))).toEqual(['float32 0.125 vs float32 0.25']);
  });
});

describe('the explicit text of Relax', () => {
  const main = functions(before).get('main');

  test('leaves out what follows from the text', () => {
    expect(print(main, { explicit: true })).not.toMatch(/IntImm|ndim|ShapeType|FuncType|TupleType/);
  });

  test('gives a rank that is not that of the shape', () => {
    expect(print(main.params[0].ty.with({ ndim: 1 }), { explicit: true })).toContain('ndim=1');
  });
});
