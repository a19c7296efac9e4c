import { load, print } from 'irlens';
import { graph } from './support';

/** Builds a 0.27 dump node by node; each method returns the node's index. */
class Dump {
  private readonly nodes: object[] = [];
  private readonly none = this.add('None');
  private readonly int32 = this.node('ir.PrimType', { dtype: 'int32' });

  private add(type: string, data?: unknown): number {
    return this.nodes.push({ type, data }) - 1;
  }
  node(type: string, fields: object): number {
    return this.add(type, { span: this.none, ...fields });
  }
  int(value: number): number {
    return this.node('ir.IntImm', { ty: this.int32, value: this.add('int', value) });
  }
  variable(name: string): number {
    return this.node('ir.Var', { ty: this.int32, name: this.add('ffi.String', name) });
  }
  binary(kind: string, a: number, b: number): number {
    return this.node(`prim.${kind}`, { ty: this.int32, a, b });
  }
  print(): string {
    return print(load(graph(this.nodes)));
  }
}

test('an operation that the parser would fold keeps its constructor', () => {
  const dump = new Dump();
  const x = dump.variable('x');
  dump.binary('Mul', dump.binary('Add', x, dump.int(0)), dump.binary('Sub', dump.int(0), x));
  expect(dump.print()).toContain('x = T.int32()\nT.Add(x, 0) * (0 - x)');
});

test('a free variable is declared in the innermost body that holds its uses', () => {
  const dump = new Dump();
  const body = dump.node('tirx.Evaluate', { value: dump.variable('y') });
  dump.node('tirx.While', { condition: dump.variable('x'), body });
  expect(dump.print()).toContain('while x:\n    y = T.int32()\n    T.evaluate(y)');
});

test('deeply nested statements print', () => {
  const dump = new Dump();
  let body = dump.node('tirx.Evaluate', { value: dump.int(0) });
  for (let depth = 0; depth < 30_000; depth++) {
    body = dump.node('tirx.While', { condition: dump.variable(`v${String(depth)}`), body });
  }
  expect(dump.print().match(/while v\d+:/g)).toHaveLength(30_000);
});

test('an expression that doubles sixty times prints in bounded size', () => {
  const dump = new Dump();
  let sum = dump.variable('x');
  for (let depth = 0; depth < 60; depth++) sum = dump.binary('Add', sum, sum);
  const text = dump.print();
  expect(text).toContain('x + x');
  expect(text.length).toBeLessThan(1_000_000);
});
