import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  callGraph,
  commonForm,
  type CompareOptions,
  detectRecursion,
  diff,
  diffView,
  duplicates,
  explain,
  fingerprint,
  firstMismatch,
  formatDiff,
  functions,
  load,
  loadAll,
  print,
  structuralEqual,
} from 'irlens';

const fixture = (name: string) => readFileSync(join(__dirname, '../fixtures/mlir', name), 'utf8');
const corners = fixture('corners.mlir');

/** Equality, the diff and the fingerprint must agree. */
function same(left: string, right: string, options: CompareOptions = {}): boolean {
  const [a, b] = [load(left), load(right)];
  const equal = structuralEqual(a, b, options);
  expect(diff(b, a, options).equal).toBe(equal);
  expect(fingerprint(a, options) === fingerprint(b, options)).toBe(equal);
  return equal;
}

const func = (body: string) => `func.func @f(%a: i32, %b: i32) {\n${body}\n}`;
const withAttribute = (text: string) => `"my.op"() {x = ${text}} : () -> ()`;

function edit(text: string, from: string, to: string): string {
  expect(text).toContain(from);
  return text.replace(from, to);
}

describe('what does not count', () => {
  test.each([
    ['names of values and blocks', corners.replace(/([%^])(?!x \\)(\w+)/g, '$1renamed_$2')],
    ['line breaks', corners.replaceAll('\n', ' ')],
    ['CRLF and a byte order mark', `\uFEFF${corners.replaceAll('\n', '\r\n')}`],
    ['locations', corners.replace(/ loc\((#loc|"a.py":1:2)\)/g, '')],
    ['an alias', corners.replaceAll(/!row(?! =)/g, 'tensor< 4 x f32 >')],
    ['numbers of distinct attributes', corners.replace('distinct[0]', 'distinct[7]')],
    ['a result group', corners.replace('%p:2', '%p, %q').replace('%p#1', '%q')],
    ["a parent's dialect", corners.replace(/ (call|return) /g, ' func.$1 ')],
  ])('%s', (_, other) => {
    expect(other).not.toBe(corners);
    expect(same(corners, other)).toBe(true);
  });

  test('whether a list of types has been met before', () => {
    const twice = (first: string, second: string) =>
      `"my.a"() {x = ${first} -> i1} : () -> ()\n"my.b"() {x = ${second} -> i1} : () -> ()`;
    const [plain, spaced] = ['(tensor<?xf32>, i1)', '( tensor<? x f32> ,i1 )'];
    expect(same(twice(plain, plain), twice(spaced, plain))).toBe(true);
    expect(same(twice(plain, plain), twice(spaced, spaced))).toBe(true);
    expect(same(twice(plain, plain), twice(plain, '(tensor<?xf32>, i8)'))).toBe(false);
    expect(print(load(twice(plain, plain)))).toContain(twice(plain, plain));
  });

  test('the order of a dictionary, and the implicit module', () => {
    const op = withAttribute('{a = 1, "b", c = [2]}');
    expect(same(op, `module { ${withAttribute('{c = [2], b, "a" = 1}')} }`)).toBe(true);
  });

  test.each(['f32', 'vector<4xf32>', '!tt.ptr<f32>'])('an alias of %s inside a shape', (type) => {
    for (const tail of ['', ', #my.layout<{a = 1}>']) {
      const aliased = `!t = ${type}\n${withAttribute(`tensor<2x?x3x!t${tail}>`)}`;
      expect(same(aliased, withAttribute(`tensor<2x?x3x${type}${tail}>`))).toBe(true);
    }
  });

  test('a prefix that the keyword implies', () => {
    const op = (text: string) => func(`my.load layout(${text})`);
    expect(same(`#l = #hal.pipeline.layout<1>\n${op('#l')}`, op('<1>'))).toBe(true);
    const on = (kind: string) => func(`my.run on(#hal.device.${kind}<@d>)`);
    expect(same(on('promise'), on('affinity'))).toBe(false);
  });

  test('a name that is used again in a sibling region, or inside its own operation', () => {
    const loops = (x: string, y: string) =>
      func(`%r = scf.for ${x} = %a to %b step %b { my.use ${x} }
        scf.for ${y} = %a to %b step %b { my.use ${y} }`);
    expect(same(loops('%i', '%i'), loops('%r', '%j'))).toBe(true);
  });
});

describe('what counts', () => {
  test.each([
    ['an alias that keeps its name', 'd0 * 2', 'd0 * 3'],
    ['the bytes of a resource', '00008040"', '00008041"'],
    ['which result is used', '%p#1', '%p#0'],
    ['which attributes are distinct', 'distinct[1]', 'distinct[0]'],
    ['the target of a branch', 'cf.br ^end(%again : i32)', 'cf.br ^late(%again : i32)'],
    ['a string that looks like a comment', '// loc("', '// loc( "'],
    ['a nested symbol', '@kernels::@run', '@kernels::@walk'],
  ])('%s', (_, from, to) => {
    expect(same(corners, edit(corners, from, to))).toBe(false);
  });

  test.each([
    ['0.0 : f32', '-0.0 : f32'],
    ['0x7FC00000 : f32', '0x7FC00001 : f32'],
    ['#sdy.axes<{"x", "y"}>', '#sdy.axes<{"y", "x"}>'],
    ['[#gpu.block<x>]', '[#gpu.thread<x>]'],
    ['loc("a":1:1)', 'loc("a":1:2)'],
    ['#my.list<a b>', '#my.list<ab>'],
  ])('%s against %s', (a, b) => {
    expect(same(withAttribute(a), withAttribute(b))).toBe(false);
  });

  test('which later value the header of an operation with a region uses', () => {
    const graph = (name: string) =>
      func(`my.when ${name} { my.end }\n%x = my.make 1\n%y = my.make 2`);
    expect(same(graph('%x'), graph('%y'))).toBe(false);
  });

  test('which value stands before an `=` that defines nothing', () => {
    const set = (name: string) => func(`my.set ${name} = high`);
    expect(same(set('%a'), set('%b'))).toBe(false);
  });

  test('the names of values that nothing defines', () => {
    expect(same('%0 = arith.negf %x : f32', '%1 = arith.negf %x : f32')).toBe(true);
    expect(same('%0 = arith.negf %x : f32', '%0 = arith.negf %y : f32')).toBe(false);
  });

  test('the region that an operation is in, and the order of functions', () => {
    const branch = (yes: string, no: string) => func(`scf.if %a { ${yes} } else { ${no} }`);
    expect(same(branch('my.use %b', ''), branch('', 'my.use %b'))).toBe(false);
    const [f, g] = ['func.func private @f()\n', 'func.func private @g(i32)\n'];
    expect(diff(load(f + g), load(g + f)).changes.map(({ kind }) => kind)).toEqual(['moved']);
  });
});

describe('approximate verdicts say why', () => {
  const caveats = (a: string, b = a) => commonForm(load(a), load(b)).notCompared.join();

  test('one form is compared exactly', () => {
    expect(diff(load(corners), load(corners))).toMatchObject({ equal: true, approximate: false });
  });

  test.each([
    ['dense_resource<__elided__> : tensor<9xf32>', '1 elided constant'],
    ['dense_resource<gone> : tensor<9xf32>', 'bytes of the resource "gone"'],
    ['#map', 'undefined alias #map'],
  ])('%s', (attribute, phrase) => {
    const text = withAttribute(attribute);
    expect(diff(load(text), load(text))).toMatchObject({ equal: true, approximate: true });
    expect(caveats(text)).toContain(phrase);
  });

  test('an elided constant counts only in the function that uses it', () => {
    const module = load(`#w = dense_resource<__elided__> : tensor<9xf32>
      func.func @uses() { my.op #w }
      func.func @other() { return }`);
    const parts = [...functions(module).values()];
    expect(parts.map((part) => diff(part, part).approximate)).toEqual([true, false]);
  });

  test('custom against generic', () => {
    expect(caveats(corners, fixture('corners-generic.mlir'))).toContain('--mlir-print-op-generic');
  });
});

describe('symbols', () => {
  test.each(['corners.mlir', 'corners-generic.mlir'])('of %s', (name) => {
    const module = load(fixture(name));
    expect([...functions(module).keys()]).toEqual(['table', 'odd name', 'kernels::run', 'main']);
    expect(detectRecursion(module)).toEqual([['main']]);
    expect(callGraph(module).edges.map(({ to }) => to)).toEqual(
      expect.arrayContaining(['odd name', 'kernels::run']),
    );
  });

  test('a call resolves in its own table, and a reference counts too', () => {
    const module = load(`func.func @f() { call @g() : () -> () }
      func.func @g() { return }
      module @inner {
        func.func @f() { %0 = constant @g : () -> () }
        func.func @g() { call @f() : () -> () }
      }`);
    expect(detectRecursion(module)).toEqual([['inner::f', 'inner::g']]);
  });

  const program = (first: string, second: string, called: string, visibility = 'private') => `
    func.func @main() { call @${called}() : () -> () }
    func.func ${visibility} @${first}() { my.one 1 }
    func.func ${visibility} @${second}() { my.two 2 my.x my.y 1 my.z 4 my.w : i8 }`;

  test('ignorePrivateNames pairs private functions by their use', () => {
    const options = { ignorePrivateNames: true };
    expect(same(program('a', 'b', 'a'), program('b', 'c', 'b'))).toBe(false);
    expect(same(program('a', 'b', 'a'), program('b', 'c', 'b'), options)).toBe(true);
    expect(same(program('a', 'b', 'a'), program('b', 'a', 'a'), options)).toBe(false);
    expect(same(program('a', 'b', 'a', ''), program('b', 'c', 'b', ''), options)).toBe(false);
  });

  test('with ignorePrivateNames, a diff has only the real change', () => {
    const after = program('b', 'c', 'b').replace('my.two 2', 'my.two 3');
    const { changes } = diff(load(program('a', 'b', 'a')), load(after), {
      ignorePrivateNames: true,
    });
    expect(changes).toMatchObject([{ kind: 'changed', rhs: { line: 4 } }]);
  });

  test('duplicates are functions with equal bodies', () => {
    const module = load(`${func('return')}\n${func('return').replace('@f', '@g')}
      func.func private @sin(f32) -> f32
      func.func private @cos(f32) -> f32`);
    expect(duplicates(module)).toEqual([['f', 'g']]);
  });
});

describe('showing', () => {
  test("print gives the file's own text", () => {
    expect(print(load(corners)).trimEnd()).toBe(corners.trimEnd());
    expect(print(functions(load(corners)).get('kernels::run'))).toContain('gpu.func @run(%x: i32)');
  });

  test('a path has the line and column of its operation', () => {
    const found = firstMismatch(load(corners), load(edit(corners, '%x, %x', '%x, %n')));
    expect(found?.lhs).toMatchObject({ line: 15, column: 5 });
  });

  test('an inserted operation is one change, though all after it are renumbered', () => {
    const chain = (ops: string[]) =>
      func(ops.map((op, i) => `%${i} = ${op} ${i ? `%${i - 1}` : '%a'} : f32`).join('\n'));
    const [a, b] = [
      ['m.a', 'm.b', 'm.c', 'm.d'],
      ['m.a', 'm.new', 'm.b', 'm.c', 'm.d'],
    ].map((ops) => load(chain(ops)));
    expect(diff(a, b).changes).toMatchObject([{ kind: 'added', function: 'f', rhs: { line: 3 } }]);
    expect(explain(a, b).rewrites).toHaveLength(1);
  });

  test.each([
    ['alone', corners],
    ['beside another change on its line', corners.replace('to 8', 'to 9')],
  ])('what a changed alias stands for is shown %s', (_, other) => {
    const text = formatDiff(diffView(load(corners), load(edit(other, 'd0 * 2', 'd0 * 3'))));
    expect(text).toMatch(/d0 \* 2[^]*d0 \* 3/);
  });
});

describe('files', () => {
  test('`// -----` separates programs', () => {
    const text = `#a = 1\n${func('my.op #a')}\n// -----\n#a = 2\nfunc.func @g() { my.op #a }`;
    expect(loadAll(text)).toMatchObject([
      { name: 'f', line: 1 },
      { name: 'g', line: 6 },
    ]);
    expect(functions(load(text, { pick: 'g' })).get('g')).toMatchObject({ line: 7 });
    expect(() => load(text)).toThrow('line 6, column 1: the alias #a is defined twice');
  });

  test('a first line that could be a Python comment does not decide the format', () => {
    expect(functions(load('#m\n= 1\nfunc.func private @f()')).has('f')).toBe(true);
    const script = load('#n = 1\n@T.prim_func\ndef f():\n    T.evaluate(0)\n');
    expect(script.schema.family.name).not.toBe('mlir');
  });

  test('bytecode is refused with the way out', () => {
    expect(() => load(Buffer.from('4d4cef520d', 'hex'))).toThrow(/MLIR bytecode.*mlir-opt/);
  });

  test.each([
    [
      'module {\n  my.op : tensor<4xf32\n}',
      'line 3, column 1: expected ">" to close the "<" at line 2',
    ],
    ['module {\n  my.op', 'expected "}" to close the region at line 1, column 8'],
    ['module {\n}\n}', 'line 3, column 1: this "}" closes nothing'],
    ['module {\n  my.op "é\n}', 'line 2, column 9: this string is not closed'],
    [func('%0 = my.a\n%0 = my.b'), 'line 3, column 1: %0 is already defined at line 2'],
    [func('%0:99999999999 = my.a'), "the number of an operation's results"],
    ['%0 = arith.addi %a,', 'expected the rest of the operation'],
  ])('%j is refused with its place and cause', (text, message) => {
    expect(() => load(text)).toThrow(message);
  });

  test('depth takes no stack', () => {
    const depth = 20_000;
    const nested = (leaf: string) =>
      `${'my.in {\n'.repeat(depth)}my.op ${'[{a = '.repeat(depth)}${leaf}${'}]'.repeat(depth)}${'}'.repeat(depth)}`;
    expect(structuralEqual(load(nested('@x')), load(nested('@x')))).toBe(true);
    expect(diff(load(nested('1')), load(nested('2'))).changes).toHaveLength(1);
  });

  test('aliases that double at each step are shared', () => {
    const doubling = (seed: number) => {
      const aliases = Array.from({ length: 80 }, (_, i) => `#a${i + 1} = [#a${i}, #a${i}]`);
      return load([`#a0 = ${seed}`, ...aliases, withAttribute('#a80')].join('\n'));
    };
    expect(structuralEqual(doubling(1), doubling(1))).toBe(true);
    expect(formatDiff(diffView(doubling(1), doubling(2))).length).toBeLessThan(20_000);
  });
});
