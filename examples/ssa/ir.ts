// A small SSA language: functions of basic blocks, with phis and calls.
import { defineNode, field, type Mapping } from 'irlens';

export const Val = defineNode('ssa.Val', {
  kind: 'var',
  nominal: true,
  fields: { name: field<string>('ignore') },
});
export type Val = InstanceType<typeof Val>;

export const Label = defineNode('ssa.Label', {
  kind: 'var',
  nominal: true,
  fields: { name: field<string>('ignore') },
});
export type Label = InstanceType<typeof Label>;

export type Operand = Val | number;
export type Operator = '+' | '-' | '*' | '<';
/** The block that control came from, and the value that a phi then takes. */
export type Incoming = readonly [Label, Operand];

export const Binary = defineNode('ssa.Binary', {
  nominal: true,
  fields: {
    result: field<Val>('def'),
    op: field<Operator>(),
    a: field<Operand>(),
    b: field<Operand>(),
  },
});
export const Phi = defineNode('ssa.Phi', {
  nominal: true,
  fields: { result: field<Val>('def'), incoming: field<readonly Incoming[]>() },
});
export const Call = defineNode('ssa.Call', {
  nominal: true,
  calls: 'callee',
  fields: { result: field<Val>('def'), callee: field<string>(), args: field<readonly Operand[]>() },
});
export type Call = InstanceType<typeof Call>;
export type Instruction = InstanceType<typeof Binary | typeof Phi> | Call;

export const Jump = defineNode('ssa.Jump', { nominal: true, fields: { target: field<Label>() } });
export const Branch = defineNode('ssa.Branch', {
  nominal: true,
  fields: { condition: field<Operand>(), ifTrue: field<Label>(), ifFalse: field<Label>() },
});
export const Return = defineNode('ssa.Return', {
  nominal: true,
  fields: { value: field<Operand>() },
});
export type Exit = InstanceType<typeof Jump | typeof Branch | typeof Return>;

export const Block = defineNode('ssa.Block', {
  nominal: true,
  fields: {
    label: field<Label>('def'),
    body: field<readonly Instruction[]>(),
    exit: field<Exit>(),
  },
});
export type Block = InstanceType<typeof Block>;

// As a scope, it lets a phi or a branch name a value or block that comes later.
export const Func = defineNode('ssa.Func', {
  nominal: true,
  scope: true,
  fields: { params: field<readonly Val[]>('def'), blocks: field<readonly Block[]>() },
});
export type Func = InstanceType<typeof Func>;

export const Module = defineNode('ssa.Module', {
  nominal: true,
  module: 'functions',
  fields: { functions: field<Mapping<Func>>() },
});
export type Module = InstanceType<typeof Module>;
