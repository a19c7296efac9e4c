import { defineNode } from 'irlens';

export const Var = defineNode('toy.Var', { kind: 'var', fields: { name: 'ignore' } });
export const TypedVar = defineNode('toy.TypedVar', { extends: Var, fields: { type: 'use' } });
export const Func = defineNode('toy.Func', { fields: { params: 'def', body: 'use' } });
export const Let = defineNode('toy.Let', {
  fields: { value: 'use', bound: 'def-non-recursive', body: 'use' },
});
export const Box = defineNode('toy.Box', { fields: { item: 'use' } });
export const Dag = defineNode('toy.Dag', { kind: 'dag', fields: { item: 'use' } });
export const Const = defineNode('toy.Const', { kind: 'const-tree', fields: { item: 'use' } });
export const Unique = defineNode('toy.Unique', { kind: 'singleton', fields: { name: 'use' } });

export const v = (name) => new Var({ name });
export const box = (item) => new Box({ item });
export const func = (params, body) => new Func({ params, body });

export function caught(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('nothing was thrown');
}
