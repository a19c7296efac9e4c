// Run: npx jest examples/ssa
import 'irlens/jest';
import { parse } from './parse.js';
import { eliminateCommonSubexpressions, foldConstants, inline } from './passes.js';

describe('folding', () => {
  test('carries a constant into a phi that comes before its definition', () => {
    const before = parse(`
      func f n
      entry:; jump loop
      loop:;  i = phi entry 0 loop next; step = phi entry 6 loop six
              three = 1 + 2; six = three * 2; next = i + step
              more = next < n; branch more loop done
      done:;  return next`);
    const after = (step) =>
      parse(`
        func f limit
        start:; jump again
        again:; k = phi start 0 again k1; k1 = k + ${step}; c = k1 < limit; branch c again end
        end:;   return k1`);

    expect(foldConstants(before)).toBeStructurallyEqual(after(6));
    expect(foldConstants(before)).not.toBeStructurallyEqual(after(3));
  });
});

describe('common subexpressions', () => {
  test('merge, and so do those that merging reveals', () => {
    const before = parse(`
      func f x y
      entry:; a = x + y; b = x + y; c = a * 2; d = b * 2; e = c - d; return e`);
    expect(eliminateCommonSubexpressions(before)).toBeStructurallyEqual(
      parse('func f x y; entry:; a = x + y; c = a * 2; e = c - c; return e'),
    );
  });

  test('are not other operands, or calls', () => {
    const text = `
      func f x y
      entry:; a = x - y; b = y - x; c = call read a; d = call read a; return d`;
    expect(eliminateCommonSubexpressions(parse(text))).toBeStructurallyEqual(parse(text));
  });
});

describe('inlining', () => {
  const ABS = `
    func abs x
    entry:; negative = x < 0; branch negative flip keep
    flip:;  y = 0 - x; return y
    keep:;  return x`;

  test('gives each copy variables of its own, and mends the phis of a loop', () => {
    const before = parse(`${ABS}
      func main n
      entry:; m = call abs n; jump loop
      loop:;  i = phi entry m loop j; j = call abs i; jump loop`);
    const after = parse(`${ABS}
      func main n
      entry:; jump abs1
      abs1:;  c1 = n < 0; branch c1 flip1 keep1
      flip1:; y1 = 0 - n; jump rest1
      keep1:; jump rest1
      rest1:; m = phi flip1 y1 keep1 n; jump loop
      loop:;  i = phi rest1 m rest2 j; jump abs2
      abs2:;  c2 = i < 0; branch c2 flip2 keep2
      flip2:; y2 = 0 - i; jump rest2
      keep2:; jump rest2
      rest2:; j = phi flip2 y2 keep2 i; jump loop`);
    expect(inline(before)).toBeStructurallyEqual(after);
  });

  test('leaves recursive and external functions alone', () => {
    const text = `
      func even n; entry:; r = call odd n; return r
      func odd n;  entry:; r = call even n; return r
      func main n; entry:; s = call sin n; r = call even s; return r`;
    expect(parse(text)).toHaveRecursionGroups([['even', 'odd']]);
    expect(inline(parse(text))).toBeStructurallyEqual(parse(text));
  });
});
