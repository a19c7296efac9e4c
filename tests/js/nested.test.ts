import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { type AnyNode, IrlensError, loadFile } from 'irlens';
import {
  combineNestedMsg,
  decomposeNestedMsg,
  forEachLeaf,
  mapNestedMsg,
  mapToNestedMsg,
  mapToNestedMsgByType,
  nestedEqual,
  type NestedMsg,
  nestedMsgTo,
  nestedMsgToExpr,
  transformTupleLeaf,
} from 'irlens/nested';
import { ROOT } from './support.js';

const same = <T>(leaf: T | null) => leaf as T;
const add = (a: number, b: number) => a + b;
const typeOf = (expr: AnyNode): AnyNode => expr.ty ?? expr.struct_info_;

function refusal(work: () => unknown): string {
  try {
    work();
  } catch (error) {
    if (error instanceof IrlensError) return `${error.code} ${String(error.path)}`;
    throw error;
  }
  return 'accepted';
}

function nest<T>(leaf: T, depth: number): NestedMsg<T> {
  let msg: NestedMsg<T> = leaf;
  for (let i = 0; i < depth; i++) msg = [msg];
  return msg;
}

describe('messages', () => {
  test('any value but null and arrays is a leaf, and is passed as it is', () => {
    const leaves = [0, '', false, NaN, Symbol('s'), () => 1, {}];
    const seen: unknown[] = [];
    forEachLeaf<unknown>([null, [leaves, undefined], []], (leaf) => seen.push(leaf));
    expect(nestedEqual<unknown>(seen, leaves)).toBe(true);
    expect(seen).toEqual(leaves);
  });

  test('equality tells shapes apart, and stops at the first unequal leaves', () => {
    const all = [null, 1, 2, [], [null], [1], [1, null], [[1]]];
    for (const a of all) for (const b of all) expect(nestedEqual(a, b)).toBe(a === b);
    const never = jest.fn(() => false);
    expect(nestedEqual([1, 2], [1, 2], never)).toBe(false);
    expect(never).toHaveBeenCalledTimes(1);
  });

  test('mapping skips null, and reducing does not', () => {
    expect(mapNestedMsg([1, null, [2]], (n) => (n > 1 ? [n, n] : null))).toEqual([
      null,
      null,
      [[2, 2]],
    ]);
    expect(nestedMsgTo([1, [null], []], String, (items) => `(${items})`)).toBe('(1,(null),())');
  });

  test('combining gives null the other side itself', () => {
    const part = [5];
    const result = combineNestedMsg([1, null, 3], [2, part, null], add) as unknown[];
    expect(result).toEqual([3, [5], 3]);
    expect(result[1]).toBe(part);
  });

  test('a wrong shape or a cycle is refused with its path', () => {
    const loop: NestedMsg<number>[] = [1];
    loop.push([loop]);
    expect(refusal(() => forEachLeaf(loop, same))).toBe('cycle <root>[1][0]');
    expect(refusal(() => combineNestedMsg([1, [2]], [1, [[2]]], add))).toBe(
      'shape-mismatch <root>[1][0]',
    );
    expect(refusal(() => combineNestedMsg([1], [1, 2], add))).toBe('shape-mismatch <root>');
  });

  test('sharing that unfolds without end meets a limit, unless it is passed over', () => {
    let msg: NestedMsg<number> = null;
    for (let i = 0; i < 80; i++) msg = [msg, msg];
    expect(combineNestedMsg(null, msg, add) === msg).toBe(true);
    expect(refusal(() => nestedEqual(msg, msg))).toMatch(/^limit/);
  });

  test('200,000 levels work', () => {
    const deep = nest(1, 200_000);
    expect(nestedEqual(combineNestedMsg(deep, deep, add), nest(2, 200_000))).toBe(true);
  });

  test('callbacks may throw and re-enter 100,000 times', () => {
    const failure = new Error('mine');
    let caught = 0;
    forEachLeaf(Array<number>(100_000).fill(1), (leaf) => {
      try {
        mapNestedMsg([leaf], () => {
          throw failure;
        });
      } catch (error) {
        if (error === failure) caught++;
      }
    });
    expect(caught).toBe(100_000);
  });
});

describe.each(['0.25', '0.26', '0.27'])('tuples of TVM %s', (release) => {
  const file = join(ROOT, 'examples', 'tuples', `${release}.json`);
  const func = loadFile(file) as AnyNode;
  const [x, y] = func.params as AnyNode[];
  // state = (x, pair), where pair is a variable that holds two tensors.
  const { var: state, value: written } = func.body.blocks[0].bindings[2];
  const items = mapToNestedMsgByType(state, same) as [AnyNode, AnyNode[]];

  test('are opened as written, or by type', () => {
    expect(mapToNestedMsg(written, () => 1)).toEqual([1, 1]);
    expect(mapToNestedMsg(typeOf(written), () => 1)).toEqual([1, [1, 1]]);
    expect(mapToNestedMsgByType(written, (leaf) => leaf.index ?? leaf)).toEqual([x, [0, 1]]);
    expect(typeOf(items[1][0])).toBe(typeOf(state).fields[1].fields[0]);
  });

  test('fold only when whole and in order', () => {
    expect(nestedMsgToExpr(items, same)).toBe(state);
    expect(nestedMsgToExpr([items[0]], same).fields).toEqual([items[0]]);
    const swapped = [items[1][1], items[1][0]];
    expect(nestedMsgToExpr(swapped, same).fields).toEqual(swapped);
  });

  test('are built with their types', () => {
    const built = nestedMsgToExpr([[], [x, null]], (leaf) => leaf ?? y);
    expect(mapToNestedMsg(typeOf(built), same)).toEqual([[], [typeOf(x), typeOf(y)]]);
    expect(nestedMsgToExpr<AnyNode>([], same).fields).toEqual([]);
    expect(refusal(() => nestedMsgToExpr<AnyNode>([null], same))).toMatch(/^bad-argument/);
  });

  test('share out a message', () => {
    const seen: unknown[] = [];
    decomposeNestedMsg(written, [null, [1, 2]], (leaf, msg) => seen.push([leaf, msg]));
    expect(seen).toEqual([
      [x, null],
      [written.fields[1], [1, 2]],
    ]);
    expect(refusal(() => decomposeNestedMsg(written, [1], same))).toBe('shape-mismatch <root>');
  });

  test('are rebuilt only where a leaf changed', () => {
    const msgs = [
      [1, [2, 3]],
      [1, [0, 0]],
    ];
    expect(transformTupleLeaf(state, msgs, same)).toBe(state);
    const changed = transformTupleLeaf(written, msgs, (leaf, [a, b]) => (a === b ? y : leaf));
    expect(changed.fields).toEqual([y, written.fields[1]]);
    const type = transformTupleLeaf(typeOf(state), msgs, () => typeOf(x));
    expect(mapToNestedMsg(type, (leaf) => leaf === typeOf(x))).toEqual([true, [true, true]]);
    expect(() => transformTupleLeaf(state, [msgs[0], [1, [2, null]]], same)).toThrow(
      'message 1 at <root>[1][1]: what is not a tuple needs a leaf, not null',
    );
  });

  test('may be deep or wide', () => {
    for (const msg of [nest(x, 20_000), Array<AnyNode>(20_000).fill(x)]) {
      const tuple = nestedMsgToExpr(msg, same);
      const variable = x.with({ ['ty' in x ? 'ty' : 'struct_info_']: typeOf(tuple) });
      expect(nestedMsgToExpr(mapToNestedMsgByType(variable, same), same)).toBe(variable);
    }
  });

  test('carry layouts in the example', () => {
    const args = [join(ROOT, 'examples', 'layouts.mjs'), file, 'NCHW'];
    const lines = execFileSync(process.execPath, args, { encoding: 'utf8' }).trim().split('\n');
    expect(lines).toContain('active: NHWC');
    expect(lines.at(-1)).toBe('result: (NHWC, (NCHW, (NHWC, ?)))');
  });
});
