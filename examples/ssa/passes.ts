// Three passes. Each takes a module and gives a new one, which shares all that did not change.
import { asMap, detectRecursion, StructuralMap, structuralMap } from 'irlens';
import type { Incoming, Instruction, Module, Operand, Operator } from './ir.js';
import { Block, Func, Jump, Label, Phi, Val } from './ir.js';
import type { Call } from './ir.js';

function mapFunctions(module: Module, rewrite: (func: Func) => Func): Module {
  const functions = [...asMap(module.functions)].map(([name, f]) => [name, rewrite(f)] as const);
  return module.with({ functions: new Map(functions) });
}

/**
 * Removes each instruction for which `known` gives an operand, and uses that operand in its place.
 * A removal may allow more, so it repeats until there are none.
 */
function replaceKnown(
  func: Func,
  known: (block: Block) => (instruction: Instruction) => Operand | undefined,
): Func {
  for (;;) {
    const replacements = new Map<Val, Operand>();
    const blocks = func.blocks.map((block) => {
      const valueOf = known(block);
      const body = block.body.filter((instruction) => {
        const value = valueOf(instruction);
        if (value !== undefined) replacements.set(instruction.result, value);
        return value === undefined;
      });
      return block.with({ body });
    });
    if (replacements.size === 0) return func;
    func = structuralMap<Func>(func.with({ blocks }), [[Val, (v: Val) => replacements.get(v)]]);
  }
}

const OPERATORS: Record<Operator, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '<': (a, b) => Number(a < b),
};

function constantOf(instruction: Instruction): number | undefined {
  switch (instruction.typeKey) {
    case 'ssa.Binary': {
      const { op, a, b } = instruction;
      return typeof a === 'number' && typeof b === 'number' ? OPERATORS[op](a, b) : undefined;
    }
    case 'ssa.Phi': {
      const [[, first], ...others] = instruction.incoming;
      const agree = others.every(([, value]) => value === first);
      return agree && typeof first === 'number' ? first : undefined;
    }
    case 'ssa.Call':
      return undefined;
  }
}

export function foldConstants(module: Module): Module {
  return mapFunctions(module, (func) => replaceKnown(func, () => constantOf));
}

/** Within each block. A call may have effects, so it is never merged. */
export function eliminateCommonSubexpressions(module: Module): Module {
  return mapFunctions(module, (func) =>
    replaceKnown(func, () => {
      const seen = new StructuralMap<readonly unknown[], Val>();
      return (instruction) => {
        if (instruction.typeKey !== 'ssa.Binary') return undefined;
        // The key does not define its variables, so each equals only itself.
        const key = [instruction.op, instruction.a, instruction.b];
        const earlier = seen.get(key);
        if (earlier === undefined) seen.set(key, instruction.result);
        return earlier;
      };
    }),
  );
}

/** The callee's blocks, with the arguments for its parameters and new variables for the rest. */
function instantiate(callee: Func, args: readonly Operand[]): readonly Block[] {
  const bound = new Map(callee.params.map((param, i) => [param, args[i]]));
  // A variable is rewritten once, however often it occurs, and a copy of it is a new variable.
  return structuralMap<readonly Block[]>(callee.blocks, [
    [Val, (value: Val) => bound.get(value) ?? value.with({})],
    [Label, (label: Label) => label.with({})],
  ]);
}

/** `func`, with the callee's blocks between the two halves of the block that holds `call`. */
function inlineCall(func: Func, block: Block, call: Call, callee: Func): Func {
  const after = new Label({ name: `after_${call.callee}` });
  const incoming: Incoming[] = [];
  const inlined = instantiate(callee, call.args).map((each) => {
    if (each.exit.typeKey !== 'ssa.Return') return each;
    incoming.push([each.label, each.exit.value]);
    return each.with({ exit: new Jump({ target: after }) });
  });
  const at = block.body.indexOf(call);
  const head = block.with({
    body: block.body.slice(0, at),
    exit: new Jump({ target: inlined[0].label }),
  });
  const body = [new Phi({ result: call.result, incoming }), ...block.body.slice(at + 1)];
  const tail = new Block({ label: after, body, exit: block.exit });

  // The block's successors are now reached from its second half.
  const redirect = (phi: InstanceType<typeof Phi>) =>
    phi.with({
      incoming: phi.incoming.map(([from, value]) => [from === block.label ? after : from, value]),
    });
  const blocks = func.blocks.flatMap((each) => (each === block ? [head, ...inlined, tail] : each));
  return structuralMap<Func>(func.with({ blocks }), [[Phi, redirect]]);
}

/** Inlines every function of the module that is not recursive. */
export function inline(module: Module): Module {
  const callees = new Map(asMap(module.functions));
  for (const name of detectRecursion(module).flat()) callees.delete(name);

  function inlineFirst(func: Func): Func | undefined {
    for (const block of func.blocks) {
      for (const call of block.body) {
        if (call.typeKey !== 'ssa.Call') continue;
        const callee = callees.get(call.callee);
        if (callee !== undefined) return inlineCall(func, block, call, callee);
      }
    }
    return undefined;
  }

  return mapFunctions(module, (func) => {
    for (let next = inlineFirst(func); next !== undefined; next = inlineFirst(func)) func = next;
    return func;
  });
}
