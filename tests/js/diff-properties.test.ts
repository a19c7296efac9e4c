import fc from 'fast-check';
import { diff, diffView, formatDiff } from 'irlens';
import {
  BUILDERS,
  copyOf,
  edited,
  edits,
  programs,
  sitesOf,
  type Statement,
  textOf,
} from './diff-programs';
import { applied, linesOf, listing, patchOf } from './diff-replay';

/** A failure prints the programs as text. */
const readable = (list: Statement[][]) =>
  Object.assign(list, { [fc.toStringMethod]: () => `\n${list.map(textOf).join('\n')}` });

const pairs = fc
  .tuple(programs, edits(1, 5))
  .map(([program, list]) => readable([program, edited(program, list)]));

/** Each does the same to every call, as a compiler's pass would, so that the output is folded. */
const PASSES: ((call: Statement, i: number) => Partial<Statement>)[] = [
  () => ({ c: 9 }),
  (_, i) => ({ c: 10 + i }),
  ({ c }) => ({ c: 2 * c }),
  ({ a, b }) => ({ a: b, b: a }),
  () => ({ b: 'q', op: '*' }),
  (call) => ({ kind: 'if', body: [{ ...call }] }),
  (call, i) => ({ kind: 'loop', name: `k${i}`, body: [{ ...call, b: `k${i}` }] }),
  (_, i) => ({ kind: 'let', name: `k${i}` }),
];

/** A program with each call repeated, and then the results of one pass with various slips. */
const families = fc
  .tuple(
    programs,
    fc.noBias(fc.nat(PASSES.length - 1)),
    fc.array(edits(1, 2), { minLength: 1, maxLength: 60, size: 'max' }),
  )
  .map(([program, pass, slips]) => {
    const calls = (of: Statement[]) => sitesOf(of).filter((s) => s.statement.kind === 'call');
    const left = copyOf(program);
    for (const { statement, block } of calls(left))
      block.splice(block.indexOf(statement), 0, { ...statement }, { ...statement, c: 5 });
    const right = copyOf(left);
    calls(right).forEach(({ statement }, i) =>
      Object.assign(statement, PASSES[pass](statement, i)),
    );
    return readable([left, right, ...slips.map((list) => edited(right, list))]);
  });

const MIRRORED_KINDS = { added: 'removed', removed: 'added' };

describe.each(Object.entries(BUILDERS))('in %s', (_, build) => {
  function compared(sides: Statement[][]) {
    const [a, b] = sides.map(build);
    const [left, right] = [linesOf(a), linesOf(b)];
    const replay = (changes) => applied(patchOf(changes, left, right), left);
    return { changes: diff(a, b).changes, replay, wanted: listing(right) };
  }

  test('replaying the changes on the left gives the right', () => {
    const kinds = new Set();
    fc.assert(
      fc.property(pairs, (sides) => {
        const { changes, replay, wanted } = compared(sides);
        for (const { kind } of changes) kinds.add(kind);
        expect(replay(changes)).toEqual(wanted);
      }),
      { seed: 1501, numRuns: 300 },
    );
    expect([...kinds].sort()).toEqual(['added', 'changed', 'moved', 'removed']);
  });

  test('the replay fails without any one of the changes', () => {
    fc.assert(
      fc.property(pairs, (sides) => {
        const { changes, replay, wanted } = compared(sides);
        changes.forEach((_, i) => expect(replay(changes.toSpliced(i, 1))).not.toEqual(wanted));
      }),
      { seed: 1502, numRuns: 50 },
    );
  });

  test('swapping the sides mirrors the result', () => {
    const summary = (a, b, isMirrored: boolean) =>
      diff(a, b)
        .changes.flatMap((change) => [change, ...change.consequences])
        .map(({ kind, lhs, rhs }) =>
          (isMirrored ? [MIRRORED_KINDS[kind] ?? kind, rhs, lhs] : [kind, lhs, rhs]).join(' '),
        )
        .sort();
    fc.assert(
      fc.property(pairs, (sides) => {
        const [a, b] = sides.map(build);
        expect(summary(b, a, true)).toEqual(summary(a, b, false));
      }),
      { seed: 1503, numRuns: 300 },
    );
  });

  test('two different right sides never print alike', () => {
    let [all, folded] = [0, 0];
    fc.assert(
      fc.property(families, ([program, ...rights]) => {
        const left = build(program);
        const seen = new Map<string, Statement[]>();
        for (const right of rights) {
          const printed = formatDiff(diffView(left, build(right)));
          const twin = seen.get(printed) ?? right;
          seen.set(printed, right);
          all++;
          if (/^ +(likewise|with ‹)/m.test(printed)) folded++;
          if (textOf(twin) === textOf(right)) continue;
          const [mine, its] = [right, twin].map((each) => String(listing(linesOf(build(each)))));
          if (mine !== its)
            throw new Error(`${textOf(twin)}\nand\n${textOf(right)}\nboth print\n${printed}`);
        }
      }),
      { seed: 1504, numRuns: 30 },
    );
    expect(folded).toBeGreaterThan(all / 2);
  });
});
