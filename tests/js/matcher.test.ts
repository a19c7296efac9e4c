import { stripVTControlCharacters } from 'node:util';
import { defineNode, diffView, formatDiff, Dict, float, List, Tensor } from 'irlens';
import { serializer } from 'irlens/jest';
import { example, PAIRING } from './support.js';

const Var = defineNode('m.Var', { kind: 'var', fields: { name: 'ignore' } });
const Pair = defineNode('m.Pair', { fields: { a: 'use', b: 'use' } });
const Cell = defineNode('m.Cell', { kind: 'dag', fields: { value: 'use', line: 'ignore' } });
const pair = (a: any, b: any) => new Pair({ a, b });
const print = (value: unknown) => serializer.serialize(value);

function failure(assertion: () => void): string {
  try {
    assertion();
  } catch (error) {
    return stripVTControlCharacters((error as Error).message);
  }
  throw new Error('the assertion passed');
}

describe('toBeStructurallyEqual', () => {
  test('gives the path, the reason and the diff', () => {
    const message = failure(() =>
      expect(pair(0, [1, 2])).toBeStructurallyEqual(pair(0, [1, float(2)])),
    );
    expect(message.split('\n')).toEqual([
      'expect(received).toBeStructurallyEqual(expected)',
      '',
      'Path:   <root>.b[1]',
      expect.stringMatching(/^Reason: .*int.*float/),
      '',
      '- Received',
      '+ Expected',
      '',
      ...formatDiff(diffView(pair(0, [1, 2]), pair(0, [1, float(2)]))).split('\n'),
    ]);
    expect(message).toMatch(
      /- m.Pair\(a=0, b=\[1, 2\]\)\n +\^\n.* \+ m.Pair\(a=0, b=\[1, 2\.0\]\)/,
    );
  });

  test('gives both paths when one side lacks the item', () => {
    const message = failure(() => expect([1]).toBeStructurallyEqual([1, 'two']));
    expect(message).toContain('Expected path: <root>[1]\nReceived path: <root>[<missing:1>]');
    expect(message).toMatch(/- \[1\]\n.* \+ \[1, "two"\]\n +\^+$/);
  });

  test('passes its options on', () => {
    const [x, y] = [new Var({ name: 'x' }), new Var({ name: 'y' })];
    expect(x).toBeStructurallyEqual(y, { mapFreeVars: true });
    expect(x).not.toBeStructurallyEqual(y);
  });

  test('keeps the message short for a whole module', () => {
    const message = failure(() =>
      expect(example('before')).not.toBeStructurallyEqual(example('renamed'), PAIRING),
    );
    expect(message).toContain(
      '.not.toBeStructurallyEqual(expected, options)\n\nExpected: not ir.IRModule {',
    );
    expect(message.split('\n').length).toBeLessThan(30);
  });

  test('fails on what is no IR value, with or without not', () => {
    for (const assertion of [expect([Symbol()]), expect([Symbol()]).not]) {
      expect(failure(() => assertion.toBeStructurallyEqual([1]))).toMatch(
        /received value.*<root>\[0\]/,
      );
    }
    expect(failure(() => expect(1).not.toBeStructurallyEqual(() => 1))).toContain(
      'bad expected value',
    );
    expect(failure(() => expect(1).not.toBeStructurallyEqual(2, { typo: true } as any))).toContain(
      'unknown option "typo"',
    );
  });
});

describe('the snapshot serializer', () => {
  test('tells variables of one name apart by appearance, not by creation', () => {
    const [x, other] = [new Var({ name: 'x' }), new Var({ name: 'x' })];
    const text = 'm.Pair { a: [%x = m.Var, %x.2 = m.Var], b: %x }';
    expect([print(pair([x, other], x)), print(pair([other, x], other))]).toEqual([text, text]);
  });

  test('shows the sharing of dag nodes, and leaves out ignored fields', () => {
    const [cell, copy] = [1, 2].map((line) => new Cell({ value: 0, line }));
    expect(print([cell, cell, copy])).toBe(
      '[#1 = m.Cell { value: 0 }, #1, #2 = m.Cell { value: 0 }]',
    );
  });

  test('prints a shared tree like its unshared copy', () => {
    const long = () => pair('a'.repeat(50), 'b'.repeat(50));
    const shared = long();
    expect(print(pair(shared, shared))).toBe(print(pair(long(), long())));
    expect(print(pair(shared, shared))).toMatch(
      /^m.Pair \{\n {2}a: #1 = m.Pair \{\n[^]*\n {2}b: #1,\n\}$/,
    );
  });

  test('stays small under exponential sharing', () => {
    let node = pair(0, 0);
    for (let i = 0; i < 100; i++) node = pair(node, node);
    expect(print(node).split('\n').length).toBeLessThan(400);
  });

  test('prints a deep chain in a size that is linear in its depth', () => {
    let node = pair(0, 0);
    for (let i = 0; i < 50_000; i++) node = pair(node, i);
    expect(print(node).length).toBeLessThan(50_000 * 300);
  });

  test('marks a cycle', () => {
    const list = new List<any>([1]);
    list.push(list);
    expect(print(list)).toBe('List [1, [Circular]]');
  });

  test('sorts keys, escapes text and reads a tensor through its strides', () => {
    expect(print(new Dict({ b: '\u001b[0m', a: -0 }))).toBe(
      'Dict { "a": -0.0, "b": "\\u001b[0m" }',
    );
    const view = new Tensor({ data: Int32Array.of(1, 2, 3, 4), shape: [2, 2], strides: [1, 2] });
    expect(print(view)).toBe('Tensor(int32, [2, 2]) [1, 3, 2, 4]');
    expect(print(new Float32Array(99))).not.toBe(print(new Float32Array(99).fill(1, 98)));
  });

  test('prints two loads of a dump alike, and an edit differently', () => {
    expect(print(example('before'))).toBe(print(example('before')));
    expect(print(example('before'))).not.toBe(print(example('after')));
  });
});
