import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  callGraph,
  defineNode,
  detectRecursion,
  diff,
  diffView,
  duplicates,
  firstMismatch,
  formatDiff,
  functions,
  load,
  print,
  recursionCycles,
  save,
} from 'irlens';
import { Module } from '../../examples/ssa/ir.js';
import { parse } from '../../examples/ssa/parse.js';
import { expectDifferent, expectSame, refusal, runCli } from './support.js';
import { box } from './toy-ir';

const COUNT = `
  func count n
  entry:; jump loop
  loop:;  i = phi entry 0 latch next; more = i < n; branch more body done
  body:;  square = i * i; s = call sin square; jump latch
  latch:; next = i + 1; jump loop
  done:;  return i`;
const OTHERS = `
  func even n; entry:; r = call odd n; return r
  func odd n;  entry:; r = call even n; return r
  func spin n; entry:; r = call spin n; return r
  func turn m; start:; q = call turn m; return q`;
const PROGRAM = COUNT + OTHERS;
const edited = (...edits) =>
  parse(edits.reduce((text, [from, to]) => text.replace(from, to), PROGRAM));

describe.each([
  ['as built', parse(PROGRAM)],
  ['as loaded', load(save(parse(PROGRAM)))],
])('a module %s', (_, module) => {
  test('has functions, recursion and duplicates', () => {
    expect([...functions(module).keys()]).toEqual(['count', 'even', 'odd', 'spin', 'turn']);
    expect(detectRecursion(module)).toEqual([['even', 'odd'], ['spin'], ['turn']]);
    expect(duplicates(module)).toEqual([['spin', 'turn']]);
  });

  test('has calls with paths, but none to an external function', () => {
    const { edges } = callGraph(module);
    expect(edges.map(({ from, to }) => `${from} ${to}`)).toEqual([
      'even odd',
      'odd even',
      'spin spin',
      'turn turn',
    ]);
    expect(String(edges[0].path)).toBe('<root>.functions["even"].blocks[0].body[0].callee');
    expect(recursionCycles(module)).toHaveLength(3);
  });

  test('counts its functions by name, in any order', () => {
    expectSame(module, parse(OTHERS + COUNT));
    expectDifferent(module, edited(['func count', 'func total']));
    expectDifferent(module, edited(['sin', 'cos']));
    expect(firstMismatch(module, edited(['sin', 'cos'])).function).toBe('count');
  });
});

test('calls count inside maps, and not in ignored fields or other strings', () => {
  const Call = defineNode('modules.Call', {
    calls: 'callee',
    fields: { callee: 'use', note: 'use' },
  });
  const Tail = defineNode('modules.Tail', { extends: Call });
  const Func = defineNode('modules.Func', { fields: { name: 'use', body: 'use', old: 'ignore' } });
  const func = (name, body, old = null) => [name, new Func({ name, body, old })];
  const call = (callee, Type = Call) => new Type({ callee, note: 'c' });
  const module = new Module({
    functions: Object.fromEntries([
      func('a', { entry: [call('a', Tail)] }),
      func('b', call(box(call('b')))),
      func('c', call('sin'), call('c')),
      func('d', call('sin')),
    ]),
  });
  expect(detectRecursion(module)).toEqual([['a'], ['b']]);
  expect(duplicates(module)).toEqual([['c', 'd']]);
});

test.each([
  [{ module: 'items' }, /"module" names "items", which is not one of its fields/],
  [{ calls: 'note' }, /"calls" names the field "note", whose role must be "use"/],
  [{ module: true }, /module must be the name of a field, not true/],
  [{ module: 'all', kind: 'var' }, /a module must be of the kind "tree"/],
  [{ scope: 'all' }, /scope must be true or false/],
])('the definition %j is refused', (settings, message) => {
  const fields = { all: 'use', note: 'ignore' };
  expect(refusal(() => defineNode('modules.Bad', { fields, ...settings })).message).toMatch(
    message,
  );
});

test('what is not a module is refused, with the way out', () => {
  expect(refusal(() => detectRecursion(box(1))).message).toContain("`module: 'FIELD'`");
  for (const bad of [[], null, new Map([[1, 2]])]) {
    expect(refusal(() => new Module({ functions: bad })).message).toContain('names to functions');
  }
});

test('a saved type has only the settings that it uses', () => {
  const typesOf = (value) => JSON.parse(save(value)).metadata.irlens_types;
  expect(Object.keys(typesOf(box(1))[0])).toEqual(['key', 'kind', 'fields']);
  const types = Object.fromEntries(typesOf(parse(PROGRAM)).map((type) => [type.key, type]));
  expect(types).toMatchObject({
    'ssa.Func': { scope: true },
    'ssa.Module': { module: 'functions' },
    'ssa.Call': { calls: 'callee' },
  });
});

describe('one edit is one change, in the function that has it', () => {
  test.each([
    ['an inserted instruction', ['next = i + 1', 'extra = i - 2; next = i + 1']],
    ['an inserted instruction like its neighbour', ['next = i + 1', 'extra = i + 1; next = i + 1']],
    ['an inserted block', ['latch:', 'spare:; z = n + n; jump done; latch:']],
    ['a branch retargeted forward', ['branch more body done', 'branch more latch done']],
    ['a jump retargeted forward', ['entry:; jump loop', 'entry:; jump done']],
    ['a jump retargeted backward', ['i + 1; jump loop', 'i + 1; jump body']],
    ['a phi with another later value', ['latch next', 'latch square']],
    ['another callee', ['sin', 'cos']],
  ])('%s', (_, edit) => {
    const anonymous = (module) =>
      load(save(module).replace(/"(next|latch|loop|more|done)"/g, '"v"'));
    for (const after of [edited(edit), anonymous(edited(edit))]) {
      expect(diff(parse(PROGRAM), after).changes.map((each) => each.function)).toEqual(['count']);
      expect(diff(after, parse(PROGRAM)).changes.map((each) => each.function)).toEqual(['count']);
    }
  });
});

test('a variable is spelt out at its definition, so a retargeted branch changes one word', () => {
  const text = formatDiff(diffView(parse(PROGRAM), edited(['more body done', 'more latch done'])));
  expect(text.match(/^ *\d+ [-+] .*/gm).map((line) => line.replace(/.*exit=/, ''))).toEqual([
    'ssa.Branch(condition=more, ifTrue=body, ifFalse=done),',
    'ssa.Branch(condition=more, ifTrue=latch, ifFalse=done),',
  ]);
  expect(print(parse(PROGRAM))).toContain('label=ssa.Label(body)');
});

describe('the command line', () => {
  const folder = mkdtempSync(join(tmpdir(), 'irlens-modules-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'a.json'), save(parse(PROGRAM)));
  writeFileSync(join(folder, 'b.json'), save(edited(['sin', 'cos'])));
  const run = (line) => runCli(line.split(' '), { cwd: folder });

  test('finds cycles and duplicates', () => {
    expect(run('cycles a.json').stdout).toMatch(/even[^]*odd[^]*spin/);
    expect(run('dups a.json').stdout).toMatch(/spin[^]*turn/);
  });

  test('takes --function', () => {
    expect(run('diff a.json b.json --function even').status).toBe(0);
    expect(run('equal a.json b.json --function co*').status).toBe(1);
    const { stdout } = run('print a.json --function odd');
    expect(stdout).toContain('callee="even"');
    expect(stdout).not.toContain('sin');
  });
});
