// What many functions or keys share is read once. That must never change an answer.
import {
  callGraph,
  defineNode,
  diff,
  diffView,
  duplicates,
  formatDiff,
  load,
  save,
  structuralEqual,
  StructuralKey,
  Tensor,
} from 'irlens';

const Var = defineNode('shared.Var', { kind: 'var', fields: { name: 'ignore' } });
const Func = defineNode('shared.Func', { fields: { params: 'def', body: 'use' } });
const Box = defineNode('shared.Box', { fields: { item: 'use' } });
const Call = defineNode('shared.Call', { calls: 'callee', fields: { callee: 'use', next: 'use' } });
const Module = defineNode('shared.Module', { module: 'functions', fields: { functions: 'use' } });

const times = <T>(length: number, make: (i: number) => T) =>
  Array.from({ length }, (_, i) => make(i));
const func = (body, params = []) => new Func({ params, body });
const moduleOf = (functions: object[]) =>
  load(save(new Module({ functions: new Map(functions.map((each, i) => [`f${i}`, each])) })));
const weights = (last: number) => Tensor.from(Float32Array.of(...times(99, Number), last));

test('weights that differ are a change in every function that shares them', () => {
  const [left, right] = [1, 2].map((last) => {
    const shared = weights(last);
    return moduleOf(times(3, (i) => func([shared, i])));
  });
  const { changes } = diff(left, right);
  expect(changes.map((each) => each.function)).toEqual(['f0', 'f1', 'f2']);
  for (const { reason } of changes) expect(reason).toContain('first at [99]: 1.0 vs 2.0');
});

test('a function that stops sharing weights is the only change, and shows its own digest', () => {
  const [shared, other] = [weights(1), weights(2)];
  const left = moduleOf(times(3, (i) => func([shared, i])));
  const right = moduleOf(times(3, (i) => func([i === 2 ? other : shared, i])));
  expect(diff(left, right).changes.map((each) => each.function)).toEqual(['f2']);
  expect(new Set(formatDiff(diffView(left, right)).match(/[\da-f]{32}/g)).size).toBe(2);
});

test('a shared node with a variable is compared anew in each function', () => {
  const [left, right] = [false, true].map((isSwapped) => {
    const [x, y] = ['x', 'y'].map((name) => new Var({ name }));
    const shared = new Box({ item: x });
    return moduleOf([func(shared, [x, y]), func(shared, isSwapped ? [y, x] : [x, y])]);
  });
  expect(diff(left, right).changes.map((each) => each.function)).toContain('f1');
  expect([duplicates(left), duplicates(right)]).toEqual([[['f0', 'f1']], []]);
});

test('a shared call is recursion only in the function that it names', () => {
  const [shared, own] = ['f1', 'f2'].map(
    (callee) => new Box({ item: new Call({ callee, next: 0 }) }),
  );
  expect(duplicates(moduleOf([func(shared), func(shared), func(own)]))).toEqual([['f1', 'f2']]);
});

test('structural keys that share a part differ where the rest does', () => {
  const mapOf = (last: number) => {
    const shared = times(50, (item) => new Box({ item }));
    const keys = times(20, (i) => new StructuralKey([shared, i === 19 ? last : i]));
    return load(save(new Map(keys.map((key, i) => [key, i]))));
  };
  expect([19, 20].map((last) => structuralEqual(mapOf(19), mapOf(last)))).toEqual([true, false]);
});

test("a call graph's JSON abridges the paths that would make it quadratic", () => {
  const count = 3000;
  const calls = times(count, (i) => `f${i}`).reduce(
    (next, callee) => new Call({ callee, next }),
    null,
  );
  const graph = callGraph(moduleOf(times(count, (i) => func(i === 0 ? calls : i))));
  const paths = JSON.parse(JSON.stringify(graph)).edges.map(({ path }) => path);
  expect(paths.reduce((sum, { steps }) => sum + steps.length, 0)).toBeLessThan(100 * count);
  expect(paths[0].text).toBe(String(graph.edges[0].path));
  expect(paths.at(-1).omittedSteps).toBe(graph.edges.at(-1).path.steps.length);
});

test('a label does not name every loop of a long nest', () => {
  const [left, right] = [2, 3].map((extent) => {
    const header = `for ${times(500, (i) => `i${i}`)} in T.grid(${times(500, () => extent)}):`;
    return load(`@T.prim_func\ndef f():\n    ${header}\n        T.evaluate(i0)\n`);
  });
  const { changes } = diffView(left, right).functions.at(-1);
  expect(changes).toHaveLength(500);
  expect(changes[0].label).toMatch(/^loop i0,i1,.{150,200}…$/);
});
