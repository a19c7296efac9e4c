// Inputs on which a careless algorithm is quadratic. Each is made at `scale` 1 and 10.
import {
  callGraph,
  defineNode,
  diffView,
  duplicates,
  fingerprint,
  formatDiff,
  save,
  structuralEqual,
  StructuralKey,
  Tensor,
} from 'irlens';

/**
 * @typedef {import('irlens').Loaded} Loaded
 * @typedef {{texts: (scale: number) => string[], job: (a: Loaded, b: Loaded) => unknown}} Case
 */

const Func = defineNode('bench.Func', { fields: { body: 'use' } });
const Call = defineNode('bench.Call', { calls: 'callee', fields: { callee: 'use', next: 'use' } });
const Module = defineNode('bench.Module', { module: 'functions', fields: { functions: 'use' } });

/** @type {<T>(count: number, make: (i: number) => T) => T[]} */
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** @param {string[]} lines */
const kernel = (lines) =>
  [
    '@T.prim_func',
    'def f(A: T.Buffer((9,), "int32")):',
    ...lines.map((line) => `    ${line}`),
  ].join('\n');

/** @type {(loops: number, first: number) => string} */
function grid(loops, first) {
  const [names, extents] = [times(loops, (i) => `i${i}`), times(loops, (i) => first + 2 * i)];
  return kernel([`for ${names.join(', ')} in T.grid(${extents.join(', ')}):`, '    A[0] = i0']);
}

/** @type {(count: number, operator: string) => string} */
const stores = (count, operator) =>
  kernel(times(count, (i) => `A[${i % 9}] = A[${i % 7}] ${operator} A[0] * ${i}`));

/** @type {(count: number, body: (i: number) => import('irlens').Value) => string} */
function moduleOf(count, body) {
  const functions = new Map(times(count, (i) => [`f${i}`, new Func({ body: body(i) })]));
  return save(new Module({ functions }));
}

/** Every other function is edited. @type {Case['texts']} */
function sharingWeights(scale) {
  const weights = Tensor.from(new Float32Array(200_000 * scale).map((_, i) => i));
  return [0, 1].map((edit) => moduleOf(200 * scale, (i) => [weights, i, (i % 2) * edit]));
}

/** @type {Case['texts']} */
function sharingKeys(scale) {
  const shared = times(2000 * scale, (i) => new Func({ body: i }));
  const text = save(new Map(times(200 * scale, (i) => [new StructuralKey([shared, i]), i])));
  return [text, text];
}

/** One function calls all the others, each call inside the one before. @type {Case['texts']} */
function nestedCalls(scale) {
  const names = times(2000 * scale, (i) => `f${i}`);
  /** @type {import('irlens').Value} */
  let calls = null;
  for (const callee of names) calls = new Call({ callee, next: calls });
  return [moduleOf(names.length, (i) => (i === 0 ? calls : i))];
}

/** @type {Case['job']} */
const explain = (a, b) => formatDiff(diffView(a, b));

/** @type {Record<string, Case>} */
export const CASES = {
  'diff: a `T.grid` of 1,000 loops, every extent edited': {
    texts: (scale) => [2, 3].map((first) => grid(1000 * scale, first)),
    job: explain,
  },
  'diff: 50 statements against 20,000 others': {
    texts: (scale) => [stores(50 * scale, '+'), stores(20_000 * scale, '-')],
    job: explain,
  },
  'diff: 200 functions that share 0.8 MB of weights': { texts: sharingWeights, job: explain },
  'dups: the same': { texts: sharingWeights, job: (a) => duplicates(a) },
  'diff: 2,000 small functions, all edited': {
    texts: (scale) => [0, 1].map((edit) => moduleOf(2000 * scale, (i) => [i, edit])),
    job: explain,
  },
  'equal: one function of 20,000 statements': {
    texts: (scale) => times(2, () => stores(20_000 * scale, '+')),
    job: (a, b) => structuralEqual(a, b),
  },
  'equal and fingerprint: 200 structural keys that share 2,000 nodes': {
    texts: sharingKeys,
    job: (a, b) => [structuralEqual(a, b), fingerprint(a)],
  },
  'call graph as JSON: 2,000 nested calls': {
    texts: nestedCalls,
    job: (a) => JSON.stringify(callGraph(a)),
  },
};
