// Reads functions such as this one, an instruction a line:
//
//   func abs x
//   entry:
//     negative = x < 0
//     branch negative flip done
//   flip:
//     y = 0 - x
//     jump done
//   done:
//     r = phi entry x flip y
//     return r
import type { Exit, Incoming, Instruction, Operand, Operator } from './ir.js';
import { Binary, Block, Branch, Call, Func, Jump, Label, Module, Phi, Return, Val } from './ir.js';

/** Gives one variable for each name. */
function namespace<T>(Variable: new (fields: { name: string }) => T): (name: string) => T {
  const known = new Map<string, T>();
  return (name) => {
    const variable = known.get(name) ?? new Variable({ name });
    known.set(name, variable);
    return variable;
  };
}

function parseFunction(params: string[], lines: string[][]): Func {
  const val = namespace(Val);
  const label = namespace(Label);
  const operand = (word: string): Operand => (/^-?\d/.test(word) ? Number(word) : val(word));

  function instruction([name, , first, ...rest]: string[]): Instruction {
    const result = val(name);
    if (first === 'call')
      return new Call({ result, callee: rest[0], args: rest.slice(1).map(operand) });
    if (first !== 'phi') {
      return new Binary({
        result,
        op: rest[0] as Operator,
        a: operand(first),
        b: operand(rest[1]),
      });
    }
    const incoming: Incoming[] = [];
    for (let i = 0; i < rest.length; i += 2) incoming.push([label(rest[i]), operand(rest[i + 1])]);
    return new Phi({ result, incoming });
  }

  function exit([keyword, a, b, c]: string[]): Exit {
    if (keyword === 'jump') return new Jump({ target: label(a) });
    if (keyword === 'return') return new Return({ value: operand(a) });
    if (keyword !== 'branch') throw new Error(`a block cannot end with "${keyword}"`);
    return new Branch({ condition: operand(a), ifTrue: label(b), ifFalse: label(c) });
  }

  const blocks = sections(lines, ([word]) => word.endsWith(':')).map(
    ([[heading], ...body]) =>
      new Block({
        label: label(heading.slice(0, -1)),
        body: body.slice(0, -1).map(instruction),
        exit: exit(body[body.length - 1]),
      }),
  );
  return new Func({ params: params.map(val), blocks });
}

function sections(lines: string[][], isHeading: (line: string[]) => boolean): string[][][] {
  const starts = [...lines.keys()].filter((i) => isHeading(lines[i]));
  return starts.map((start, i) => lines.slice(start, starts[i + 1]));
}

/** A semicolon also ends a line. */
export function parse(text: string): Module {
  const lines = text.split(/[\n;]/).map((line) => line.trim().split(/\s+/));
  const functions = sections(
    lines.filter(([word]) => word !== ''),
    ([word]) => word === 'func',
  ).map(([[, name, ...params], ...body]) => [name, parseFunction(params, body)] as const);
  return new Module({ functions: new Map(functions) });
}
