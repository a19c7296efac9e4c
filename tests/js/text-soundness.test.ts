// Pairs of texts that differ in one way. Each row is a program with a hole, and what fills it on
// each side.
import { diff, fingerprint, load, structuralEqual } from 'irlens';

const TILELANG = 'import tilelang\nimport tilelang.language as T\n';
const indented = (text, depth = 1) => text.replace(/^/gm, '    '.repeat(depth));
const kernel = (body, signature = 'A: T.Buffer((16,), "int32"), n: T.int32') =>
  `@T.prim_func\ndef main(${signature}):\n${indented(body)}\n`;
const tile = (body) =>
  TILELANG + kernel(`with T.Kernel(1) as bx:\n${indented(body)}`, 'A: T.Tensor((16,), "int32")');
const relax = (body, signature = 'x: R.Tensor, c: R.Tensor') =>
  `@R.function\ndef main(${signature}):\n${indented(body)}\n`;
const block = (body) =>
  kernel(`for i, k in T.grid(4, 4):\n${indented(`with T.sblock("b"):\n${indented(body)}`)}`);
const USES_N = kernel('A[0] = N');
const EAGER = `${TILELANG}@tilelang.jit\ndef scale(k=2, m=2):\n    f(k)\n`;
const factory = (parameters, rest = '') =>
  `def build(${parameters}):\n${indented(USES_N)}\n    return main\n${rest}\n`;

/** `§` takes `first` on the left and `second` on the right, and `¤` the reverse. */
function sides(text, first, second) {
  const fill = (one, other) => load(text.replaceAll('§', one).replaceAll('¤', other));
  return [fill(first, second), fill(second, first)];
}

function differ(_, text, first, second) {
  const [a, b] = sides(text, first, second);
  expect(diff(a, b).changes).not.toEqual([]);
  expect(fingerprint(a)).not.toBe(fingerprint(b));
  expect(diff(a, sides(text, first, second)[0]).equal).toBe(true);
}

function agree(_, text, first, second) {
  const [a, b] = sides(text, first, second);
  expect(diff(a, b)).toMatchObject({ equal: true, changes: [] });
  expect(fingerprint(a)).toBe(fingerprint(b));
}

describe('what a kernel takes from around it counts', () => {
  test.each([
    ['a rebound constant', `N = §\nN = N * 2\n${USES_N}`, '8', '9'],
    ['an augmented constant', `N = 1\nN += §\n${USES_N}`, '8', '9'],
    ['a chain of constants', `M = K = §\nN = M // 2\n${USES_N}`, '8', '9'],
    ['a constant on several lines', `N = (\n  §,\n)\n${USES_N}`, '8', '9'],
    ['a branch that sets it', `if W:\n  N = §\nelse:\n  N = 1\n${USES_N}`, '8', '9'],
    ['the condition of that branch', `W = §\nN = 1\nif W:\n  N = 2\n${USES_N}`, 'True', 'False'],
    ['a loop that sets it', `N = 1\nfor _ in range(§):\n  N *= 2\n${USES_N}`, '8', '9'],
    ['a break in that loop', `for N in range(9):\n  if N > §:\n    break\n${USES_N}`, '1', '2'],
    ['a try', `try:\n  import §\n  N = 1\nexcept ImportError:\n  N = 2\n${USES_N}`, 'a', 'b'],
    ['a with', `with open(§) as N:\n  pass\n${USES_N}`, '"a"', '"b"'],
    ['a walrus', `print(N := §)\n${USES_N}`, '8', '9'],
    ['a starred target', `§, ¤ = 1, 2, 3\n${USES_N}`, '*M', 'N'],
    ['the order of two assignments', `M = 1\n§\n¤\n${USES_N}`, 'N = M', 'M = 2'],
    ['an item that is stored', `N = {}\nN["k"] = §\n${USES_N}`, '8', '9'],
    ['an item that is appended', `N = [1]\nN.append(§)\n${USES_N}`, '8', '9'],
    ['a change through an alias', `N = [1]\nM = N\nM[0] = §\n${USES_N}`, '8', '9'],
    ['a change by a function', `def f(x):\n  x[0] = §\nN = [1]\nf(N)\n${USES_N}`, '8', '9'],
    ['a global', `N = 1\ndef f(k):\n  global N\n  N = k\nf(§)\n${USES_N}`, '8', '9'],
    ['an import', `from § import N\n${USES_N}`, 'a', 'b'],
    ['a renamed import', `from math import § as N\n${USES_N}`, 'pi', 'e'],
    ['a star import', `from § import *\n${USES_N}`, 'a', 'b'],
    ['a helper', `def f():\n  return §\nN = f()\n${USES_N}`, '8', '9'],
    ["a helper's constant", `def f():\n  return K\nK = §\n${kernel('A[0] = f()')}`, '8', '9'],
    ['a lambda', `f = lambda i, k=§: i + k\n${kernel('A[0] = f(n)')}`, '8', '9'],
    ['a class', `class C:\n  § = 1\n  ¤ = 2\n${kernel('A[0] = C.k')}`, 'k', 'm'],
    ['a macro', `@T.macro\ndef m(B):\n  B[0] = §\n${kernel('m(A)')}`, '8', '9'],
    [
      'a keyword of a helper',
      `def f(§, ¤):\n  return §\n${kernel('A[0] = f(a=1, b=2)')}`,
      'a',
      'b',
    ],
    ['a default of the function around it', factory('N=§'), '8', '9'],
    ['an argument of that function', factory('N', 'build(§)'), '8', '9'],
    ["its caller's argument", factory('N', 'def run(k):\n  build(k)\nrun(§)'), '8', '9'],
    ['which parameter it uses', factory('§, ¤', 'build(1, 2)'), 'N', 'M'],
    ['the values of a test', `@parametrize("N", [§])\n${factory('N')}`, '8', '9'],
    ['the options of its jit', `@tilelang.jit(out_idx=[§])\n${factory('')}`, '0', '1'],
    ['an argument of a kernel under jit', `${EAGER}scale.compile(k=§)`, '8', '9'],
    [
      'which parameter of it is named',
      `${EAGER.replaceAll('k', '§').replace('m=', '¤=')}scale(k=1)`,
      'k',
      'm',
    ],
    ['a constant after that function', factory('', 'N = §'), '8', '9'],
    ['when that function is called', factory('', 'N = 1\n§\n¤'), 'build()', 'N = 2'],
    [
      'a constant that a parameter hides',
      `N = §\n${kernel('f(A)', 'A: T.Buffer((N,)), N: T.int32')}`,
      '8',
      '9',
    ],
    ['a loop around it', `for N in [§]:\n${indented(USES_N)}`, '8', '9'],
    ['a constant of its class', `@I.ir_module\nclass M:\n    N = §\n${indented(USES_N)}`, '8', '9'],
    ['two variables made alike', `a = V("k")\nb = V("k")\n${kernel('A[a] = §')}`, 'a', 'b'],
    ['Python that cannot be parsed', `N = $§\n${USES_N}`, '8', '9'],
    [
      'a name that an unhygienic macro takes',
      `@T.macro(hygienic=False)\ndef m():\n  A[0] = p\n${kernel('§ = n\n¤ = 2\nm()')}`,
      'p',
      'q',
    ],
  ])('%s', differ);

  test.each([
    ['code that it does not use', `x = §\ndef f():\n  return §\nN = 1\n${USES_N}f(§)\n`, '8', '9'],
    ['a value that is replaced', `N = §\nN = 1\n${USES_N}`, '8', '9'],
    ['a value that comes too late', `N = 1\n${USES_N}N = §\n`, '8', '9'],
    ['the rest of a branch', `if W:\n  N = 1\n  print(§)\n${USES_N}`, '8', '9'],
    ['a parameter that it does not use', factory('N, M=§'), '8', '9'],
    ["the name of a helper's local", `def f(§):\n  return §\n${kernel('A[0] = f(n)')}`, 'a', 'b'],
    ['the name of a helper', `def §():\n  return 1\n${kernel('A[0] = §()')}`, 'f', 'g'],
    ['a comment in a macro', `@T.macro\ndef m(B):\n  B[0] = 1 # §\n${kernel('m(A)')}`, 'a', 'b'],
    ['a constant for its value', `K = 2\nK = K * 4\n${kernel('A[0] = §')}`, 'K', '2 * 4'],
  ])('but not %s', agree);
});

describe('scopes', () => {
  test.each([
    ['a store to a bare scalar', kernel('s = 0\nfor i in range(n):\n  § = s + i'), 's', 't'],
    ['a store in a tuple', kernel('s = 0\nif n > 0:\n  §, u = 1, 2\nA[0] = s'), 's', 't'],
    ['a store to a variable', tile('v = T.alloc_var("int32")\nif bx > 0:\n  § = 1'), 'v', 'w'],
    [
      'a typed store to it',
      tile('v = T.alloc_var("int32")\nif bx > 0:\n  §: T.int32 = 1'),
      'v',
      'w',
    ],
    ['a store to a buffer of one element', kernel('§ = 1', 'B: T.Buffer((1,))'), 'B', 'C'],
    ['a name from a branch', tile('if W:\n  § = f(1)\nelse:\n  S = f(2)\nA[0] = S'), 'S', 'U'],
    [
      'a buffer that a branch replaces',
      tile('S = T.alloc_local((2,))\nif W:\n  § = T.alloc_local((3,))\nS[0] = 1'),
      'S',
      'U',
    ],
    ['a constant that a branch replaces', `K = §\n${tile('if W:\n  K = 1\nA[0] = K')}`, '8', '9'],
    ['a name after its loop', tile('for i in range(2):\n  § = 1\n  ¤ = 2\nA[0] = p'), 'p', 'q'],
    ['the end of an old let', kernel('with T.LetStmt(1) as n:\n  A[0] = n\n§A[1] = n'), '', '  '],
    [
      'a thread within an old scope',
      kernel('with T.allocate([1]) as p:\n  t = T.launch_thread("x", 2)\n  A[t] = 0\n§A[1] = 1'),
      '',
      '  ',
    ],
    ['a buffer named R', kernel('A[0] = R.shape[0]', '§: T.Buffer(4), ¤: T.Buffer(8)'), 'R', 'A'],
    ['a buffer named T', kernel('A[0] = T.shape[0]', '§: T.Buffer(4), ¤: T.Buffer(8)'), 'T', 'A'],
    ['a quoted dimension', `n = 4\n${relax('return x', 'x: R.Tensor((§,))')}`, '"n"', 'n'],
    [
      'a dimension that is declared twice',
      kernel('s = T.int32()\nB = f(s)\n§\nC = f(s)'),
      's = T.int32()',
      'pass',
    ],
    [
      'a local in a shape',
      kernel('§ = 4\n¤ = 8\nB = T.match_buffer(b, (p,))', 'b: T.handle'),
      'p',
      'q',
    ],
    ['a local in an attribute', kernel('§ = 4\n¤ = 8\nT.func_attr({"k": p})'), 'p', 'q'],
    [
      'a name that a local macro finds later',
      kernel('@T.inline\ndef m():\n  A[0] = p\n§ = 4\n¤ = 8\nm()'),
      'p',
      'q',
    ],
    ['an extent of a grid', kernel('for n, j in T.grid(2, §):\n  A[j] = 0'), 'n', 'm'],
    ['the shape of a pattern', kernel('§ = f()\nA[a] = b + c'), '(a, b), c', 'a, (b, c)'],
    [
      'which buffer an annotation names',
      block(
        ['a', 'b'].map((name) => `${name} = T.Buffer((4,))\n`).join('') +
          'T.sblock_attr({"layout_map": {§: 1, ¤: 2}})\n' +
          ['a', 'b']
            .map((name) => `${name} = T.sblock_alloc_buffer((4,), data=${name}.data)\n`)
            .join(''),
      ),
      'a',
      'b',
    ],
  ])('%s counts', differ);

  test.each([
    [
      "a dataflow block's local",
      relax('with R.dataflow():\n  § = R.exp(x)\n  g = R.exp(§)\n  R.output(g)\nreturn (g, x)'),
      'x',
      't',
    ],
    ["a branch's local", relax('if c:\n  r = x\nelse:\n  § = c\n  r = §\nreturn (r, x)'), 'x', 't'],
    ['a local of a second branch', kernel('if n > 0:\n  p = 1\nelse:\n  § = 2'), 'p', 'q'],
    ["a comprehension's variable", kernel('f([§ + 1 for § in A if § > n])'), 'p', 'q'],
    ['a stride', kernel('A[0] = 0', 'A: T.Buffer((2, 2), strides=("s", "§"))'), 's', 't'],
    [
      'a buffer that is matched after it is read',
      block('T.reads(A[0:4])\n§ = T.match_buffer(A[0:4], (4,))\n§[0] = 0'),
      'A',
      'B',
    ],
    [
      'the outer block',
      kernel('with T.sblock("§"):\n  B = T.sblock_alloc_buffer((4,))'),
      'root',
      'x',
    ],
  ])('the name of %s does not', agree);
});

describe('normalisations', () => {
  const value = kernel('A[0] = §');
  test.each([
    ['a chain and a comparison of a comparison', value, '1 < n < 3', '(1 < n) < 3'],
    ['an f-string and a string', value, 'f"{n}"', '"{n}"'],
    ['what an f-string names', `K = §\n${kernel('f(f"{K}")')}`, '8', '9'],
    ['bytes and a string', value, 'b"a"', '"a"'],
    ['a set and a list', value, '{1, 2}', '[1, 2]'],
    ['two kinds of comprehension', value, 'f([i for i in A])', 'f((i for i in A))'],
    ['a size variable and a variable', kernel('m = T.int32(§)\nA[m] = 0'), 'is_size_var=True', ''],
    [
      "TileLang's shared memory and TVM's",
      tile('S = T.alloc_shared((4,), "int8"§)'),
      '',
      ', "shared"',
    ],
    ['a cast of a number and a Cast', value, 'T.cast(1, "int8")', 'T.Cast("int8", 1)'],
    ['a starred parameter and a plain one', kernel('f(a)', '§a'), '*', ''],
    ['a starred grid and a range', kernel('for i in §(*S):\n  f(i)'), 'T.grid', 'range'],
    ['a root block and none', kernel('§A[0] = 0'), 'with T.sblock("root"): ', ''],
    ['a keyword of remap', block('v, w = T.axis.remap("SS", [i, k]§)'), '', ', dtype="int64"'],
    [
      'an attribute and an option',
      `@T.prim_func§\ndef f():\n  T.func_attr¤`,
      '(private=True)',
      '({"private": True})',
    ],
    ['two keys for one attribute', kernel('T.func_attr({"tir.k": §, "tirx.k": 1})'), '8', '9'],
    ["a class's decorator", `@§\n@I.ir_module\nclass M:\n${indented(USES_N)}`, 'Pass()', 'Other()'],
    [
      'a scalar and a let',
      kernel('v: § = n\nA[0] = v').replace('prim_func', 'prim_func(s_tir=True)'),
      'T.int32',
      'T.let[T.int32]',
    ],
  ])('do not join %s', differ);

  const axes = 'v, w = T.axis.remap("SR", [i, k])';
  test.each([
    ['a chain', value, '1 < n <= 3 < n', '1 < n and n <= 3 and 3 < n'],
    ['T.floordiv and T.floormod', value, 'n // 2 % 3', 'T.floormod(T.floordiv(n, 2), 3)'],
    ['T.cast', value, 'T.cast(n, "int8")', 'T.Cast("int8", n)'],
    ['a list in T.writes', block(`${axes}\nT.writes(§)`), '[A[v], A[w]]', 'A[v], A[w]'],
    ['a data type', tile('S = T.alloc_fragment((4,), §)'), 'T.float16', '"float16"'],
    ["TileLang's default scope", tile('S = T.alloc_shared((4,), "int8"§)'), '', ', "shared.dyn"'],
    ['where T.where stands', block('§\n¤\nA[v] = w'), axes, 'T.where(k < n)'],
    ['where T.sblock_attr stands', block(`${axes}\n§\n¤`), 'A[v] = w', 'T.sblock_attr({"k": 1})'],
    ['where T.init stands', block(`${axes}\n§\n¤`), 'A[v] = w', 'with T.init(): A[v] = 0'],
    ['a comment about blocks', `# §\n${kernel('B = T.alloc_buffer((4,))')}`, 'T.block("b")', 'x'],
    ['a comment about Relay', `# §\n${USES_N}`, 'def @main(%x)', 'x'],
    ['a comment about imports', `# §\n${USES_N}`, 'from tvm.script import relax as T', 'x'],
  ])('join %s', agree);
});

describe('ignoreIntWidth', () => {
  const options = { ignoreIntWidth: true };
  const text = kernel('m = T.§()\nfor i in range(T.§(4)):\n  A[i] = m + 1', 'A, n: T.§');

  test('leaves out the widths of numbers, parameters and symbolic variables', () => {
    const [a, b] = sides(text, 'int32', 'int64');
    expect([diff(a, b).equal, diff(a, b, options).equal]).toEqual([false, true]);
    expect(structuralEqual(a, b, options)).toBe(true);
    expect(fingerprint(a, options)).toBe(fingerprint(b, options));
  });

  test.each([
    ['a value', kernel('A[0] = §'), 'T.int64(2)', '3'],
    ['a sign', kernel('A[0] = §'), 'T.uint32(2)', '2'],
    ["a buffer's elements", kernel('B = T.alloc_buffer((4,), T.§)'), 'int32', 'int64'],
    ['a narrow parameter', kernel('f(n)', 'n: T.§'), 'int8', 'int32'],
  ])('keeps %s', (_, ...row) => {
    const [a, b] = sides(...row);
    expect(diff(a, b, options).changes).toHaveLength(1);
    expect(fingerprint(a, options)).not.toBe(fingerprint(b, options));
  });
});

test.each([
  'raise E("§") from None',
  'del x[§]',
  'try:\n  f()\nexcept* (A, B) as e:\n  g(§)\nelse:\n  pass\nfinally:\n  h()',
  'while x:\n  continue\nelse:\n  g(§)',
  'with (f() as a,\n      g(§) as b):\n  pass',
  'if (k := f(§)) > 0:\n  yield k',
  'match x:\n  case [a, §] if a:\n    pass',
  'async def g():\n  await h(§)',
  'x @= {k: v for k, (v, w) in y if v for z in §}',
  'print(f"{x["§"]!r:>{w}}", 1j, lambda *a, k=2: a)',
  'class C(B, metaclass=M):\n  k = §',
  'T.copy(x, tl.phase=§)',
])('Python is read and compared: %j', (statement) => {
  const method = `@I.pyfunc\ndef f(self, x):\n${indented(statement)}`;
  differ('', `@I.ir_module\nclass M:\n${indented(method)}`, '8', '9');
  differ('', kernel(statement), '8', '9');
});
