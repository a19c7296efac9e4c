import { inspect } from 'node:util';
import { functions, Node } from 'irlens';
import { example, intImm, loadNodes, NONE, primType, refusal, variable } from './support.js';

test('a node has its type key, and its fields under their IR names', () => {
  const node = intImm(7, 'int64');
  expect(node).toBeInstanceOf(Node);
  expect([node.typeKey, node.value, node.ty.dtype.name, node.span]).toEqual([
    'ir.IntImm',
    7,
    'int64',
    null,
  ]);
});

test('a float field is a plain number, even when whole', () => {
  const one = { type: 'ir.FloatImm', data: { span: 0, ty: 1, value: 1 } };
  expect(loadNodes(NONE, primType('float32'), one).value).toBe(1);
});

test('a node is the same object by whatever way it is reached', () => {
  const module = example('before');
  expect(module.functions).toBe(module.functions);
  expect(module.global_var_map_.get('dense')).toBe([...module.functions.keys()][0]);
});

test('fields and loaded arrays are read-only', () => {
  const main = functions(example('before')).get('main');
  expect(Reflect.set(main, 'params', [])).toBe(false);
  expect(() => main.params.push(1)).toThrow(TypeError);
  expect(main.params).toHaveLength(3);
});

test('console.log shows one short line', () => {
  expect(inspect(variable('x'))).toMatch(/^ir\.Var \{.*name: "x".*\}$/);
  expect(inspect(example('before'), { depth: null })).toMatch(/^ir\.IRModule .{1,500}$/);
  expect(inspect(variable('\x1b[2J'))).not.toContain('\x1b');
});

test('toEqual tells two nodes apart', () => {
  const one = intImm(1);
  expect([one]).toEqual([one]);
  expect(one).not.toEqual(intImm(2));
  expect({ x: variable('x') }).not.toEqual({ x: variable('x') });
});

test('Node cannot be constructed directly', () => {
  expect(refusal(() => new (Node as any)()).code).toBe('bad-argument');
});
