import fc from 'fast-check';
import {
  defineNode,
  fingerprint,
  firstMismatch,
  load,
  save,
  structuralEqual,
  structuralHash,
  structuralMap,
  StructuralSet,
  structuralWalk,
} from 'irlens';
import { parse } from '../../examples/ssa/parse.js';
import { expectDifferent, expectSame, refusal } from './support.js';
import { Box, box, Const, TypedVar, v, Var } from './toy-ir';

const Scope = defineNode('scopes.Scope', { scope: true, fields: { body: 'use' } });
const Def = defineNode('scopes.Def', { fields: { variable: 'def' } });
const scope = (...body) => new Scope({ body });
const def = (variable) => new Def({ variable });
/** Each call has variables of its own. */
const fresh = (make) => make(v('a'), v('b'), v('c'));
let serial = 0;
const renamed = (make) => make(v(`t${serial++}`), v(`t${serial++}`), v(`t${serial++}`));

describe('a definition binds throughout its scope', () => {
  test.each([
    ['before it', (a) => scope(a, def(a))],
    ['however deep it lies', (a) => scope(a, box([{ key: def(a) }]))],
    ['in an earlier inner scope', (a) => scope(scope(scope(a)), def(a))],
    ['in the type of a variable', (a) => scope(def(new TypedVar({ name: 't', type: a })), def(a))],
    ['as a key', (a, b) => scope(new Map([a, b].map((key, i) => [key, i])), def(a), def(b))],
    ['in a list that is first used', (a) => ((list) => scope(list, def(list)))(Object.freeze([a]))],
  ])('%s', (_, make) => {
    expectSame(fresh(make), renamed(make));
    expectSame(fresh(make), load(save(fresh(make))));
  });

  test.each([
    ['with no scope', (a) => [a, def(a)]],
    ['outside the scope', (a) => [a, scope(def(a))]],
    ['past the next scope', (a) => scope(a, scope(def(a)))],
    ['in an earlier sibling', (a) => scope(scope(a), scope(def(a)))],
  ])('but not %s', (_, make) => {
    expect(structuralEqual(fresh(make), fresh(make))).toBe(false);
  });

  test('a subtype is a scope too, unless it says otherwise', () => {
    const make = (Type) => fresh((a) => new Type({ body: [a, def(a)] }));
    const Heir = defineNode('scopes.Heir', { extends: Scope });
    const Plain = defineNode('scopes.Plain', { extends: Scope, scope: false });
    expectSame(make(Heir), load(save(make(Heir))));
    expect(structuralEqual(make(Plain), load(save(make(Plain))))).toBe(false);
    expect(refusal(() => defineNode('scopes.Heir', { extends: Scope, scope: false })).code).toBe(
      'bad-definition',
    );
  });
});

test('free variables stay free', () => {
  const [sin, cos] = [v('sin'), v('cos')];
  const calling = (callee) => fresh((a) => scope(callee, a, def(a)));
  expectSame(calling(sin), calling(sin));
  expectDifferent(calling(sin), calling(cos));
  expect(firstMismatch(scope(sin, def(sin)), scope(cos, 1)).reason).toBe(
    'toy.Var "sin" (bound at body[1].variable) vs toy.Var "cos" (unbound)',
  );
});

test('a retargeted use is blamed, and not the definition', () => {
  const [a, b] = [
    fresh((a, b) => scope(a, def(a), def(b))),
    fresh((a, b) => scope(b, def(a), def(b))),
  ];
  expectDifferent(a, b);
  const { lhs, reason } = firstMismatch(a, b);
  expect(String(lhs)).toBe('<root>.body[0]');
  expect(reason).toContain(
    '"a" (bound at body[1].variable) vs toy.Var "b" (bound at body[2].variable)',
  );
});

test('an inserted instruction is blamed, and not an earlier use', () => {
  const program = (extra) =>
    parse(`func f; entry:; jump loop; loop:; i = phi loop j; ${extra}; j = i + 1; jump loop`);
  const mismatch = firstMismatch(program(''), program('k = i * 2'));
  expect(String(mismatch.lhs)).toContain('.blocks[1].body[1]');
});

test('keys that are defined later pair by their definitions, in any entry order', () => {
  const make = (keys) =>
    fresh((...vars) => scope(new Map(keys.map((i) => [vars[i], 0])), vars.map(def)));
  expectSame(make([0, 1]), make([1, 0]));
  expectDifferent(make([0, 1]), make([0, 2]));
});

test('what both sides share does not hide a difference in the definitions', () => {
  const [x, y, z] = [v('x'), v('y'), v('z')];
  const keyed = new Map([[x, 1]]);
  expect(structuralEqual(scope(keyed, def(x)), scope(keyed, def(y)))).toBe(false);
  expect(structuralEqual(scope(keyed, def(y)), scope(keyed, def(x)))).toBe(false);
  const both = new Map([[z, new Const({ item: [def(x), def(y)] })]]);
  expect(structuralEqual(scope(x, both), scope(y, both))).toBe(false);
});

describe('traversal', () => {
  const [free, x] = [v('free'), v('x')];
  const program = scope(free, x, def(x));
  const regions = (options) => {
    const seen = [];
    structuralWalk(
      program,
      [Var, ({ name }, visit) => void seen.push(`${name} ${visit.defRegion}`)],
      options,
    );
    return seen;
  };

  test('a variable that is visited once has the region of its definition', () => {
    expect(regions({})).toEqual(['free none', 'x none', 'x recursive']);
    expect(regions({ once: true })).toEqual(['free none', 'x recursive']);
  });

  test.each(['pre', 'post'])('a %s-order rewrite renames early uses with the rest', (order) => {
    const rename = (variable, { defRegion }) => (defRegion === 'none' ? variable : v('y'));
    const result = structuralMap(program, [[Var, rename]], { order });
    expect([result.body[0].name, result.body[1].name]).toEqual(['free', 'y']);
    expectSame(result, program);
  });
});

test('deep scopes and shared parts are listed once', () => {
  const nested = (a) => {
    let shared = box(a);
    for (let i = 0; i < 60; i++) shared = box([shared, shared]);
    let inner = scope(a);
    for (let i = 0; i < 50_000; i++) inner = fresh((b) => scope(b, inner, shared, def(b)));
    return scope(inner, def(a));
  };
  expectSame(fresh(nested), renamed(nested));
});

describe('against a reference that numbers the definitions first', () => {
  const POOL = 5;
  const { plan: plans } = fc.letrec((tie) => ({
    plan: fc.oneof(
      { maxDepth: 3, depthSize: 'xlarge' },
      fc.tuple(fc.constantFrom('use', 'def', 'def'), fc.nat(POOL - 1)),
      fc.tuple(fc.constant('keys'), fc.uniqueArray(fc.nat(POOL - 1), { maxLength: 3 })),
      fc.tuple(
        fc.constantFrom('scope', 'list', 'list', 'twice'),
        fc.array(tie('plan'), { maxLength: 4 }),
      ),
    ),
  }));

  /** With `isCopy`, nothing is shared and keys are reversed. `pick` gives each variable. */
  function build([form, content], pick, isCopy) {
    if (form === 'use') return pick(content);
    if (form === 'def') return def(pick(content));
    if (form === 'keys') {
      const entries = content.map((index) => [pick(index), 0]);
      return new Map(isCopy ? entries.reverse() : entries);
    }
    const items = () => box(content.map((plan) => build(plan, pick, isCopy)));
    const first = items();
    if (form === 'twice') return [first, isCopy ? items() : first];
    return form === 'scope' ? scope(first) : first;
  }

  /** A text that two programs share just when they are equal. */
  function canonical(root, freeNames) {
    const names = new Map();
    let count = 0;
    const childrenOf = (value) =>
      Array.isArray(value) ? value : value instanceof Box ? [value.item] : [];
    const number = (value) => {
      if (!(value instanceof Def)) childrenOf(value).forEach(number);
      else if (!names.has(value.variable)) names.set(value.variable, `%${count++}`);
    };
    const nameOfKey = (key) => names.get(key) ?? freeNames.get(key);
    const show = (value) => {
      if (value instanceof Map) return `{${[...value.keys()].map(nameOfKey).sort()}}`;
      if (value instanceof Var) return names.set(value, nameOfKey(value)).get(value);
      if (value instanceof Def) return `def ${show(value.variable)}`;
      if (!(value instanceof Scope)) return `${value.typeKey}[${childrenOf(value).map(show)}]`;
      number(value.body);
      return `scope ${show(value.body)}`;
    };
    return show(root);
  }

  test('the verdicts agree, and equal programs hash alike', () => {
    const verdicts = { true: 0, false: 0 };
    const indices = fc.array(fc.nat(2 * POOL - 1), { minLength: POOL, maxLength: POOL });
    const property = fc.property(
      fc.array(plans, { minLength: 2, maxLength: 5 }),
      indices,
      fc.nat(30),
      fc.nat(POOL - 1),
      (body, renaming, slipAt, slip) => {
        const pool = Array.from({ length: 2 * POOL }, (_, i) => v(`x${i}`));
        const freeNames = new Map(pool.map((variable, i) => [variable, `free${i}`]));
        // The right side takes some of the left's variables, in the same or other places.
        const order = [...new Set([...renaming, ...pool.keys()])];
        let picks = 0;
        const pickRight = (index) => pool[order[picks++ === slipAt ? slip : index]];
        const lhs = build(['scope', body], (index) => pool[index], false);
        const rhs = build(['scope', body], pickRight, true);

        const expected = canonical(lhs, freeNames) === canonical(rhs, freeNames);
        verdicts[expected]++;
        expect([structuralEqual(lhs, rhs), structuralEqual(rhs, lhs)]).toEqual([
          expected,
          expected,
        ]);
        expect(firstMismatch(lhs, rhs) === null).toBe(expected);
        expect(new StructuralSet([lhs]).has(rhs)).toBe(expected);
        // The fingerprint may differ if one side goes on to define a free key; see comparing.md.
        if (!expected || /\{[^}]*free/.test(canonical(lhs, freeNames))) return;
        expect(fingerprint(lhs)).toBe(fingerprint(rhs));
        // Sharing can change TVM's hash.
        const unshared = build(['scope', body], (index) => pool[index], true);
        expect(structuralHash(unshared)).toBe(structuralHash(rhs));
      },
    );
    fc.assert(property, { seed: 20_261_229, numRuns: Number(process.env.IRLENS_RUNS ?? 2000) });
    expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(200);
  });
});
