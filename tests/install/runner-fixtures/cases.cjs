// What every runner must do. The tests named "fails ..." are meant to.
module.exports = function declareCases({ expect, test }, { defineNode }) {
  const Var = defineNode('t.Var', { kind: 'var', fields: { name: 'ignore' } });
  const Func = defineNode('t.Func', { fields: { params: 'def', body: 'use' } });
  const identity = (name) => {
    const param = new Var({ name });
    return new Func({ params: [param], body: param });
  };

  test('passes up to renaming', () => {
    expect(identity('x')).toBeStructurallyEqual(identity('y'));
    expect(identity('x')).not.toBeStructurallyEqual([identity('x')]);
  });

  test('passes as an asymmetric matcher', () => {
    expect({ f: identity('x') }).toEqual({ f: expect.toBeStructurallyEqual(identity('y')) });
    expect({ f: identity('x') }).toEqual({ f: expect.not.toBeStructurallyEqual(1) });
    expect({ f: () => 1 }).not.toEqual({ f: expect.toBeStructurallyEqual(1) });
  });

  test('passes a snapshot', () => {
    expect([identity('x'), identity('x')]).toMatchSnapshot();
  });

  test('fails on a bigint', () => {
    expect({ size: 2n ** 64n }).toBeStructurallyEqual({ size: 1n });
  });

  test('fails under not', () => {
    expect(2n ** 64n).not.toBeStructurallyEqual(2n ** 64n);
  });
};
