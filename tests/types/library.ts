// Compiled, never run: each @ts-expect-error fails the check if its line is accepted.
import {
  defineNode,
  field,
  type Node,
  structuralMap,
  structuralWalk,
  type Tensor,
  type TypedArray,
} from 'irlens';

type Same<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function typeOf<Actual>(value: Actual): {
  is<Expected>(proof: Same<Actual, Expected>): void;
};

const Var = defineNode('types.Var', { kind: 'var', fields: { name: field<string>('ignore') } });
const Typed = defineNode('types.Typed', { extends: Var, fields: { bits: field<number>() } });
const Func = defineNode('types.Func', { fields: { params: 'def', body: 'use' } });
const Add = defineNode<{ a: Node; b: Node }>('types.Add', { fields: { a: 'use', b: 'use' } });

const x = new Typed({ name: 'x', bits: 32 });
const root = new Func({ params: [x], body: new Add({ a: x, b: x }) });
typeOf(x.name).is<string>(true);
typeOf(x.with({ bits: 64 }).bits).is<number>(true);

// @ts-expect-error a field is missing
new Func({ params: [] });
// @ts-expect-error an inherited field is missing
new Typed({ bits: 32 });
// @ts-expect-error the field has another type
new Add({ a: x, b: 1 });
// @ts-expect-error there is no such field
typeOf(root.name);
// @ts-expect-error there is no such field
x.with({ width: 1 });
// @ts-expect-error fields are read-only
x.name = 'y';
// @ts-expect-error there is no such role
defineNode('types.Bad', { fields: { a: 'bind' } });

structuralWalk(root, [
  [
    Var,
    (node, { defRegion }) => {
      typeOf(node.name).is<string>(true);
      typeOf(defRegion).is<'none' | 'recursive' | 'non-recursive'>(true);
      // @ts-expect-error only the subclass has it
      typeOf(node.bits);
    },
  ],
  [
    ['float', 'string'],
    (value) => {
      typeOf(value).is<number | string>(true);
    },
  ],
  [
    'tensor',
    (value) => {
      typeOf(value).is<Tensor | TypedArray>(true);
    },
  ],
  [
    'ir.Call',
    (node) => {
      typeOf(node.typeKey).is<string>(true);
    },
  ],
]);
structuralMap(root, [
  ['int', (n) => n + 1],
  [Add, (node) => node.a],
]);
structuralMap(root, (value) => value);
