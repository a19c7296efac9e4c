import { load, print } from 'irlens';
import { array, example, graph, NONE, string } from './support';

/** A function of one parameter, whose result is that parameter wrapped by `wrap` so many times. */
function wrapped(times: number, wrap: (inner: number, add: (node: object) => number) => object) {
  const nodes: object[] = [NONE];
  const add = (node: object) => nodes.push(node) - 1;
  const ty = add({ type: 'relax.AnyType', data: { span: 0 } });
  const x = add({ type: 'ir.Var', data: { span: 0, ty, name: add(string('x')) } });
  const sequence = (body: number) =>
    add({ type: 'relax.expr.SeqExpr', data: { span: 0, ty, blocks: add(array()), body } });
  let result = x;
  for (let i = 0; i < times; i++) result = add(wrap(result, add));
  const data = { params: add(array(x)), body: sequence(result), ret_ty: ty, is_pure: true };
  add({ type: 'relax.expr.Function', data: { span: 0, ty, attrs: 0, ...data } });
  return load(graph(nodes));
}

const ANY = 1;

describe('printing Relax', () => {
  test.each(['before-0.25', 'before-0.26'])('%s reads as the same module from 0.27', (name) => {
    expect(print(example(name))).toBe(print(example('before')));
  });

  test('a function with no global symbol is private', () => {
    const text = print(wrapped(1, (inner, add) => tuple(add(array(inner)))));
    expect(text).toContain(
      '@R.function(private=True)\ndef main(x: R.Any) -> R.Any:\n    return (x,)',
    );
  });

  test('a call_tir that lacks its arguments and type prints as a plain call', () => {
    const broken = wrapped(1, (inner, add) => {
      const op = add({ type: 'ir.Op', data: 'relax.call_tir' });
      const data = { op, args: add(array(inner)), attrs: 0, ty_args: add(array()) };
      return { type: 'ir.Call', data: { span: 0, ty: ANY, ...data } };
    });
    expect(print(broken)).toContain('return R.call_tir(x)');
  });

  test('tuples nest to any depth', () => {
    const depth = 100_000;
    const text = print(wrapped(depth, (inner, add) => tuple(add(array(inner)))));
    expect(text.includes(`${'('.repeat(depth)}x${',)'.repeat(depth)}`)).toBe(true);
  });
});

function tuple(fields: number) {
  return { type: 'ir.Tuple', data: { span: 0, ty: ANY, fields } };
}
