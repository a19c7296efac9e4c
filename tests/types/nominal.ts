// Compiled, never run: each @ts-expect-error fails the check if its line is accepted.
import { asMap, asRecord, defineNode, field, type Node, structuralMap } from 'irlens';
import { type Func, type Instruction, Jump, Label, Val } from '../../examples/ssa/ir.js';

const value = new Val({ name: 'x' });
// @ts-expect-error a Val is no Label, though their fields agree
new Jump({ target: value });
// @ts-expect-error nor is its copy
new Jump({ target: value.with({ name: 'y' }) });
new Jump({ target: new Label({ name: 'x' }).with({ name: 'y' }) });

export function describe(instruction: Instruction): string {
  // @ts-expect-error only a call has it
  void instruction.callee;
  return instruction.typeKey === 'ssa.Call' ? instruction.callee : instruction.result.name;
}

const Sized = defineNode('types.Sized', {
  extends: Val,
  nominal: true,
  fields: { bits: field<number>() },
});
export const key: 'types.Sized' = new Sized({ name: 'x', bits: 1 }).typeKey;
// @ts-expect-error an inherited field has another type
new Sized({ name: 1, bits: 1 });
// @ts-expect-error with a type argument, TypeScript could not infer the key
defineNode<{ a: number }>('types.Stated', { nominal: true, fields: { a: 'use' } });

// A recursive type goes through an interface.
interface Sum extends Node {
  readonly typeKey: 'types.Sum';
  readonly terms: readonly Expr[];
}
type Expr = Sum | Val | number;
const Sum = defineNode('types.Sum', { nominal: true, fields: { terms: field<readonly Expr[]>() } });
export const sum: Expr = new Sum({ terms: [1, new Sum({ terms: [value] })] });

declare const func: Func;
export const same: Func = structuralMap<Func>(func, [[Val, (each: Val) => each.with({})]]);
// @ts-expect-error the result has the stated type
void structuralMap<Func>(func, (each) => each).callee;
export const loose: string = structuralMap<[typeof Val]>(func, [[Val, (each) => each.name]]);

const fields = { attrs: field<Record<string, number>>(), at: field<{ line: number }>() };
const given = { attrs: { a: 1 }, at: { line: 1 } };
const strict = new (defineNode('types.Strict', { nominal: true, fields }))(given);
// @ts-expect-error after a load it is a Map
void strict.at.line;
export const numbers: (number | undefined)[] = [
  asRecord(strict.at).line,
  asRecord(strict.attrs).a,
  asMap(strict.attrs).get('a'),
  new (defineNode('types.Loose', { fields }))(given).attrs.a,
];
