import fc from 'fast-check';
import { callGraph, detectRecursion, functions, type Loaded, recursionCycles } from 'irlens';
import 'irlens/jest';
import { fixture, moduleKit } from './recursion-support.js';
import { refusal } from './support.js';

describe.each(['0.25', '0.26', '0.27'])('a module of TVM %s', (release) => {
  const moduleNamed = (name: string) => fixture(release, name).module;

  test.each([
    ['functions that call nothing form no group', 'unrelated', []],
    ['a function that calls itself is a group', 'self', ['a']],
    ['two ways to one function are no cycle', 'acyclic', []],
    ['a pair leaves a bystander out', 'pair', ['ab']],
    ['separate pairs stay separate', 'twoPairs', ['ab', 'cd']],
    ['a pair and a self-caller are two groups', 'pairAndSelf', ['ab', 'c']],
    ['self-calls inside a pair add no group', 'pairOfSelfCallers', ['ab']],
    ['a ring of three is one group', 'triangle', ['abc']],
    ["a ring's callers stay outside it", 'calledFromOutside', ['bcd']],
    ["a ring's callees stay outside it", 'callingOutside', ['abc']],
    ['rings that share an edge merge', 'overlappingRings', ['abcdef']],
    ['a mesh of many rings is one group', 'mesh', ['abcdefg']],
    ['both branches of a conditional count', 'branches', ['abc']],
    ['returning itself makes a function recursive', 'returnsItself', ['a']],
    ['functions in a tuple count', 'tupleOfFunctions', ['abc']],
    ['a kernel that a pair launches is not in it', 'withKernel', ['ab']],
    ["a closure's calls count towards its host", 'closure', ['a']],
    ['PrimFuncs and local functions form no group', 'beyondTvm', []],
  ])('%s', (_behaviour, name, letters) => {
    const { module, tvmGroups } = fixture(release, name);
    const groups = letters.map((group) => [...group]);
    expect(detectRecursion(module)).toEqual(groups);
    expect(module).toHaveRecursionGroups(tvmGroups);
    if (name !== 'beyondTvm') expect(detectRecursion(module, { all: true })).toEqual(groups);
  });

  test('all adds PrimFuncs and local functions', () => {
    const groups = [['a.loop'], ['b.inner', 'b.outer'], ['p', 'q']];
    expect(detectRecursion(moduleNamed('beyondTvm'), { all: true })).toEqual(groups);
    const [{ cycle }] = recursionCycles(moduleNamed('beyondTvm'), { all: true });
    expect(String(cycle[0].path)).toBe(
      '<root>.functions["a"].body.blocks[0].bindings[0].value.body.body.op',
    );
  });

  test('the call graph tells calls from references, and leads to each', () => {
    const module = moduleNamed('withKernel');
    const graph = callGraph(module);
    expect(graph.functions.map(({ kind }) => kind)).toEqual(['relax', 'relax', 'prim']);
    expect(graph.edges.map(({ from, kind, to }) => `${from} ${kind} ${to}`)).toEqual([
      'a reference kernel',
      'a call b',
      'b reference kernel',
      'b call a',
    ]);
    expect(String(graph.edges[1].path)).toBe('<root>.functions["a"].body.body.op');
    expect(graph.edges[1].path.value).toBe(functions(module).get('a').body.body.op);
  });

  test('an undefined function is reported with its caller', () => {
    const { global, moduleOf } = moduleKit(release);
    const error = refusal(() => detectRecursion(moduleOf([[global('main'), global('gone')]])));
    expect(error.code).toBe('undefined-function');
    expect(error.message).toMatch(/"main".*"gone"/);
  });
});

describe('adjacency', () => {
  test('any string is a name, in an object or a Map', () => {
    const object = JSON.parse('{"__proto__": ["constructor"], "constructor": ["__proto__"]}');
    expect(detectRecursion(object)).toEqual([['__proto__', 'constructor']]);
    expect(detectRecursion(new Map([['', new Set([''])]]))).toEqual([['']]);
  });

  test("an edge's path is its place in the list", () => {
    const paths = callGraph({ a: ['b'], b: ['b', 'a'] }).edges.map(({ path }) => String(path));
    expect(paths).toEqual(['<root>["a"][0]', '<root>["b"][0]', '<root>["b"][1]']);
  });

  test('an inherited property is not a function', () => {
    const error = refusal(() => detectRecursion({ a: ['toString'] }));
    expect(error.code).toBe('undefined-function');
    expect(error.message).toMatch(/"a".*"toString"/);
  });

  test.each([[null], ['a'], [[]], [{ a: 'a' }], [{ a: [1] }], [new Map([[1, []]])]])(
    '%p is refused',
    (input) => expect(refusal(() => detectRecursion(input)).code).toBe('bad-argument'),
  );
});

describe('size', () => {
  const { global, tuple, moduleOf } = moduleKit();
  const globals = (count: number) => Array.from({ length: count }, (_, i) => global(`f${i}`));

  test('thousands of functions share a deep body that doubles at every level', () => {
    const names = globals(3000);
    let body = tuple([names[0]]);
    for (let depth = 0; depth < 30_000; depth++) body = tuple([body, body]);
    const module = moduleOf(names.map((name) => [name, body]));
    expect(detectRecursion(module, { all: true })).toEqual([['f0']]);
    const { edges } = callGraph(module);
    expect(edges).toHaveLength(3000);
    expect(edges[2999].path.steps).toHaveLength(60_006);
  });

  test('20,000 functions share one tuple of them all', () => {
    const names = globals(20_000);
    const everyone = tuple(names);
    const [group] = recursionCycles(moduleOf(names.map((name) => [name, everyone])));
    expect([group.functions.length, group.cycle.length]).toEqual([20_000, 1]);
  });
});

/** Floyd and Warshall's distances, over walks of at least one edge. */
function distances(callees: number[][]): number[][] {
  const all = [...callees.keys()];
  const far = callees.map((row) => all.map((to) => (row.includes(to) ? 1 : Infinity)));
  for (const via of all) {
    for (const a of all)
      for (const b of all) far[a][b] = Math.min(far[a][b], far[a][via] + far[via][b]);
  }
  return far;
}

test('groups and cycle lengths agree with brute force', () => {
  const { global, tuple, moduleOf } = moduleKit();
  const graphs = fc
    .integer({ min: 1, max: 10 })
    .chain((size) =>
      fc.array(fc.array(fc.nat(size - 1), { maxLength: 3 }), { minLength: size, maxLength: size }),
    );
  const agrees = (callees: number[][]) => {
    const far = distances(callees);
    const all = [...callees.keys()];
    const groups = all
      .map((a) => all.filter((b) => far[a][b] + far[b][a] < Infinity))
      .filter((group, a) => group[0] === a);
    const adjacency = new Map(callees.map((row, a) => [String(a), row.map(String)]));
    const names = all.map((a) => global(String(a)));
    const tuples = new Map<string, Loaded>(
      callees.map((row) => [row.join(), tuple(row.map((b) => names[b]))]),
    );
    const module = moduleOf(callees.map((row, a) => [names[a], tuples.get(row.join())]));

    for (const program of [adjacency, module]) {
      expect(detectRecursion(program)).toEqual(groups.map((group) => group.map(String)));
      expect(callGraph(program).edges.map(({ to }) => Number(to))).toEqual(callees.flat());
      recursionCycles(program).forEach(({ cycle }, index) => {
        expect(cycle).toHaveLength(Math.min(...groups[index].map((a) => far[a][a])));
        cycle.forEach(({ from, to }, step) => {
          expect(adjacency.get(from)).toContain(to);
          expect(cycle[(step + 1) % cycle.length].from).toBe(to);
        });
      });
    }
  };
  fc.assert(fc.property(graphs, agrees), { seed: 5, numRuns: 400 });
});

describe('toHaveRecursionGroups', () => {
  const calls = { a: ['b'], b: ['a'], c: ['c'] };

  test('ignores order, but not grouping or repeats', () => {
    expect(calls).toHaveRecursionGroups([['c'], ['b', 'a']]);
    expect(calls).not.toHaveRecursionGroups([['a', 'b', 'c']]);
    expect(calls).not.toHaveRecursionGroups([['a', 'b'], ['c'], ['c']]);
  });

  test('says which groups are missing and unexpected', () => {
    expect(() => expect(calls).toHaveRecursionGroups([['a', 'b'], ['d']])).toThrow(
      /Missing: +\["d"\]\nUnexpected: \["c"\]/,
    );
  });

  test('fails on what is no program, even when negated', () => {
    expect(() => expect(1).not.toHaveRecursionGroups([])).toThrow('cannot be analyzed');
  });
});
