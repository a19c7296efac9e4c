import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadFile } from 'irlens';
import 'irlens/jest';
import { example, examplePath, PAIRING, ROOT } from './support.js';

const node = (...args: string[]) =>
  execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });

describe('the lambda example', () => {
  /** The example is an ES module, which Jest cannot load unconfigured. */
  function optimize(term: string): string {
    const script = `
      import { add, apply, bind, eliminateCommonSubexpressions, lambda, multiply, show } from './examples/lambda.mjs';
      console.log(show(eliminateCommonSubexpressions(${term})));`;
    return node('--input-type=module', '--eval', script).trim();
  }

  test('prints a program that has the same value after elimination', () => {
    expect(node('examples/lambda.mjs').trim().split('\n')).toEqual([
      String.raw`before: ((\x. (((\a. (a * a)) (x + 1)) + ((\b. (b * b)) (x + 1)))) 4) = 50`,
      String.raw`after:  (let t0 = (\a. (a * a)) in ((\x. (let t1 = (t0 (x + 1)) in (t1 + t1))) 4)) = 50`,
    ]);
  });

  test.each([
    [
      'binds a repeat inside the binder that it needs',
      `lambda('x', (x) => lambda('y', (y) => add(multiply(x, y), multiply(x, y))))`,
      String.raw`(\x. (\y. (let t0 = (x * y) in (t0 + t0))))`,
    ],
    [
      'hoists a repeat out of a binder that it does not need',
      `lambda('x', (x) => apply(lambda('y', (y) => multiply(y, add(x, 1))), add(x, 1)))`,
      String.raw`(\x. (let t0 = (x + 1) in ((\y. (y * t0)) t0)))`,
    ],
    [
      'keeps apart two variables with one name',
      `lambda('x', (x) => apply(lambda('x', (inner) => add(inner, 1)), add(x, 1)))`,
      String.raw`(\x. ((\x. (x + 1)) (x + 1)))`,
    ],
    [
      'stays inside the scope of a let',
      `bind('v', 2, (v) => multiply(add(v, 1), add(v, 1)))`,
      `(let v = 2 in (let t0 = (v + 1) in (t0 * t0)))`,
    ],
  ])('%s', (_, term, expected) => {
    expect(optimize(term)).toBe(expected);
  });
});

describe('the rewrite example', () => {
  const folder = mkdtempSync(join(tmpdir(), 'irlens-example-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  test('saves the module that TVM builds with the other constant', () => {
    const output = join(folder, 'out.json');
    const report = node('examples/rewrite.mjs', examplePath('before'), output, '0.125', '0.25');

    expect(loadFile(output)).toBeStructurallyEqual(example('after'), PAIRING);
    expect(loadFile(output)).not.toBeStructurallyEqual(example('before'), PAIRING);
    expect(report.trim().split('\n').sort()).toEqual([
      'dense: unchanged',
      'leaky_relu: rewritten',
      'main: unchanged',
    ]);
  });

  test('gives its usage when an argument is missing', () => {
    const { status, stderr } = spawnSync(process.execPath, ['examples/rewrite.mjs'], { cwd: ROOT });
    expect([status, String(stderr)]).toEqual([2, expect.stringMatching(/^usage:/)]);
  });
});
