import {
  asMap,
  asRecord,
  defineNode,
  diff,
  load,
  recursiveEqual,
  save,
  structuralMap,
} from 'irlens';
import { expectSame, refusal } from './support.js';
import { box } from './toy-ir';

const Num = defineNode('fields.Num', { fields: { value: 'use', origin: 'ignore' } });
const num = (origin, value = 1) => new Num({ value, origin });

describe('an ignored field', () => {
  class Node {}
  const cyclic = { children: [] };
  cyclic.children.push({ parent: cyclic });

  describe.each([
    ['an instance', new Node(), 'bad-value'],
    ['a function', () => 1, 'bad-value'],
    ['a symbol', Symbol('s'), 'bad-value'],
    ['instances in containers', { all: [new Node(), new Set()] }, 'bad-value'],
    ['a cycle', cyclic, 'cycle'],
  ])('that holds %s', (_, origin, code) => {
    test('keeps it, and compares without it', () => {
      const tree = box([num(origin)]);
      expect(structuralMap(tree, ['int', () => 2]).item[0].origin).toBe(origin);
      expectSame(tree, box([num(null)]));
      expect(diff(tree, box([num(origin, 2)])).changes).toHaveLength(1);
    });

    test('is not saved until it is cleared', () => {
      const tree = box([num(origin)]);
      const error = refusal(() => save(tree));
      expect(error.code).toBe(code);
      expect(error.message).toMatch(/^<root>\.item\[0\]\.origin.*first replace it with null/);
      const cleared = structuralMap(tree, [Num, (node) => node.with({ origin: 'a.js' })]);
      expect(load(save(cleared)).item[0].origin).toBe('a.js');
    });

    test('still counts for recursiveEqual', () => {
      expect(recursiveEqual(box(num(origin)), box(num(origin)))).toBe(true);
      expect(recursiveEqual(box(num(origin)), box(num(new Node())))).toBe(false);
      expect(recursiveEqual(box(num(origin)), box(num(null)))).toBe(false);
    });

    test('does not make it fit for a compared field', () => {
      num(origin);
      expect(refusal(() => num(null, origin)).code).toBe(code);
    });
  });

  test('is where the message sends an instance', () => {
    expect(refusal(() => box(new Node())).message).toMatch(/instance of Node.*role is 'ignore'/);
  });
});

test('a copy keeps the methods of a subclass, whatever its constructor takes', () => {
  class Literal extends Num {
    constructor(value) {
      super({ value, origin: null });
    }
    doubled() {
      return 2 * this.value;
    }
  }
  expect(new Literal(1).with({ value: 2 }).doubled()).toBe(4);
  expect(structuralMap([new Literal(1)], ['int', () => 3])[0].doubled()).toBe(6);
  expectSame(new Literal(1).with({ value: 2 }), num(null, 2));
});

test('a record reads alike before and after a load', () => {
  const record = JSON.parse('{"a": 1, "__proto__": 2}');
  for (const { item } of [box(record), load(save(box(record)))]) {
    expect(Object.entries(asRecord(item))).toEqual(Object.entries(record));
    expect([...asMap(item)]).toEqual(Object.entries(record));
  }
  expect(refusal(() => asMap([1])).code).toBe('bad-argument');
  expect(refusal(() => asRecord(new Map([[1, 2]]))).code).toBe('bad-argument');
});
