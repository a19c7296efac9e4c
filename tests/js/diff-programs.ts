// Small random programs, edits to them, and the same program in three kinds of IR.
import fc from 'fast-check';
import { defineNode, functions, load } from 'irlens';
import { example, intImm } from './support';
import { func, v } from './toy-ir';

/** A variable's name, or a number. */
type Operand = string | number;

export interface Statement {
  kind: 'let' | 'call' | 'loop' | 'if';
  /** What a let or a loop defines. */
  name?: string;
  op: '+' | '-' | '*';
  /** A let or a call computes `(a op b) + c`. A loop runs to `c`, and an if tests `a < c`. */
  a: Operand;
  b: Operand;
  c: number;
  body?: Statement[];
}

const PARAMETERS = ['p', 'q'];
const OPERATORS = ['+', '-', '*'] as const;

const pick = <T>(items: readonly T[], n: number): T => items[n % items.length];

interface Site {
  statement: Statement;
  block: Statement[];
  scope: string[];
}

export function sitesOf(block: Statement[], outer = PARAMETERS): Site[] {
  let scope = outer;
  return block.flatMap((statement) => {
    const site = { statement, block, scope };
    const inner = statement.name ? [...scope, statement.name] : scope;
    if (statement.kind === 'let') scope = inner;
    return [site, ...sitesOf(statement.body ?? [], inner)];
  });
}

/** Drops what has become empty, and rewires each use that has left its variable's scope. */
function mended(program: Statement[]): Statement[] {
  const pruned = (block: Statement[]) =>
    block.filter((each) => !each.body || (each.body = pruned(each.body)).length > 0);
  const result = pruned(program);
  if (result.length === 0) result.push({ kind: 'call', op: '+', a: 'p', b: 'q', c: 1 });
  for (const { statement, scope } of sitesOf(result)) {
    for (const key of ['a', 'b']) {
      if (typeof statement[key] === 'string' && !scope.includes(statement[key]))
        statement[key] = scope.at(-1);
    }
  }
  return result;
}

const replace = ({ block, statement }: Site, ...others: Statement[]) =>
  block.splice(block.indexOf(statement), 1, ...others);

/** Each gets the place to edit, a number to choose by, an unused name, and the whole program. */
const EDITS: Record<string, (site: Site, n: number, name: string, all: Statement[]) => unknown> = {
  constant: ({ statement }, n) => (statement.c += 1 + (n % 3)),
  operator: ({ statement }, n) => (statement.op = pick(OPERATORS, n)),
  rewire: ({ statement, scope }, n) => (statement[pick(['a', 'b'], n)] = pick(scope, n >> 1)),
  swapOperands: ({ statement: s }) => ([s.a, s.b] = [s.b, s.a]),
  swapStatements({ block, statement }, n) {
    const [i, j] = [block.indexOf(statement), n % block.length];
    [block[i], block[j]] = [block[j], block[i]];
  },
  swapNesting(site) {
    const { statement: outer } = site;
    const inner = outer.body?.[0];
    if (outer.body?.length === 1 && inner.body)
      replace(site, { ...inner, body: [{ ...outer, body: inner.body }] });
  },
  move(site, n, _, all) {
    replace(site);
    const { block, statement } = pick(sitesOf(all), n >> 1) ?? { block: all };
    block.splice(block.indexOf(statement) + (n % 2), 0, site.statement);
  },
  wrap({ block, statement, scope }, n, name) {
    const at = block.indexOf(statement);
    const body = block.splice(at, 1 + ((n >> 1) % 3));
    const head = n % 2 ? { kind: 'loop' as const, name } : { kind: 'if' as const };
    block.splice(at, 0, { ...head, op: '+', a: scope.at(-1), b: 1, c: 4, body });
  },
  unwrap: (site) => site.statement.body && replace(site, ...site.statement.body),
  insert(site, n, name) {
    const { statement, scope } = site;
    const added = { kind: 'let' as const, name, op: pick(OPERATORS, n), b: 2, c: 1 };
    replace(site, { ...added, a: pick(scope, n >> 2) }, { ...statement, a: name });
  },
  repeat: (site) =>
    site.statement.kind === 'call' && replace(site, site.statement, { ...site.statement }),
  remove: (site) => replace(site),
};

export type Edit = [kind: string, site: number, choice: number];

const number = fc.noBias(fc.nat(63));
export const edits = (minLength: number, maxLength: number) =>
  fc.array(fc.tuple(fc.noBias(fc.constantFrom(...Object.keys(EDITS))), number, number), {
    minLength,
    maxLength,
  });

export function copyOf(block: Statement[]): Statement[] {
  return block.map((each) => ({ ...each, body: each.body && copyOf(each.body) }));
}

export function edited(program: Statement[], list: Edit[]): Statement[] {
  return list.reduce((result, [kind, site, choice], i) => {
    EDITS[kind](pick(sitesOf(result), site), choice, `n${i}`, result);
    return mended(result);
  }, copyOf(program));
}

/** They draw on few operators and numbers, so that many statements look alike. */
export const programs = fc
  .array(fc.tuple(number, number, number, number), { minLength: 2, maxLength: 14, size: 'max' })
  .map((rows) => {
    const open: Statement[][] = [[]];
    rows.forEach(([shape, a, b, c], i) => {
      const kind = pick(['call', 'let', 'call', 'loop', 'let', 'call', 'if', 'loop'], shape);
      if (shape >= 44 && open.length > 1) open.pop();
      const statement = {
        kind,
        name: kind === 'let' || kind === 'loop' ? `v${i}` : undefined,
        op: pick(OPERATORS, c >> 2),
        a: 'p',
        b: 2,
        c: 2 + (c % 3),
        body: kind === 'loop' || kind === 'if' ? [] : undefined,
      } as Statement;
      open.at(-1).push(statement);
      const { scope } = sitesOf(open[0]).at(-1);
      statement.a = pick(scope.toReversed(), a % 3);
      statement.b = pick([...scope, 2], b);
      if (statement.body) open.push(statement.body);
    });
    return mended(open[0]);
  });

function asText(block: Statement[], indent = '    '): string {
  const lines = block.map(({ kind, name, op, a, b, c, body }) => {
    const value = `${a} ${op} ${b} + ${c}`;
    const head = {
      let: `${name} = ${value}`,
      call: `T.evaluate(${value})`,
      loop: `for ${name} in range(${c}):`,
      if: `if ${a} < ${c}:`,
    }[kind];
    return `${indent}${head}\n${asText(body ?? [], `${indent}    `)}`;
  });
  return lines.join('');
}

export const textOf = (program: Statement[]) =>
  `@T.prim_func\ndef f(p: T.int32, q: T.int32):\n${asText(program)}`;

/** Builds nodes from the parts that an IR gives for each construct. */
function builder(parts) {
  return (program: Statement[]) => {
    const variables = {};
    const of = (x: Operand) =>
      typeof x === 'number' ? parts.number(x) : (variables[x] ??= parts.variable(x));
    const statement = ({ kind, name, op, a, b, c, body }: Statement) => {
      if (kind === 'loop') return parts.loop(of(name), of(c), block(body));
      if (kind === 'if') return parts.if(parts.binary('<', of(a), of(c)), block(body));
      const value = parts.binary('+', parts.binary(op, of(a), of(b)), of(c));
      return kind === 'let' ? parts.let(of(name), value) : parts.call(value);
    };
    const block = (list: Statement[]) => parts.block(list.map(statement));
    return parts.function(PARAMETERS.map(of), block(program));
  };
}

export const Binary = defineNode('programs.Binary', { fields: { op: 'use', a: 'use', b: 'use' } });
export const Assign = defineNode('programs.Assign', { fields: { value: 'use', target: 'def' } });
export const Emit = defineNode('programs.Emit', { fields: { value: 'use' } });
export const If = defineNode('programs.If', { fields: { test: 'use', body: 'use' } });
export const Loop = defineNode('programs.Loop', {
  fields: { index: 'def', extent: 'use', body: 'use' },
});

const own = builder({
  number: (n) => n,
  variable: v,
  binary: (op, a, b) => new Binary({ op, a, b }),
  let: (target, value) => new Assign({ target, value }),
  call: (value) => new Emit({ value }),
  loop: (index, extent, body) => new Loop({ index, extent, body }),
  if: (test, body) => new If({ test, body }),
  block: (list) => list,
  function: func,
});

const zero = intImm(0);
const [int32, bool] = [zero.ty, intImm(0, 'bool').ty];
const tvm = (key, fields) => new (zero.schema.nodeClass(key))({ span: null, ...fields });
const TVM_OPERATORS = { '+': 'prim.Add', '-': 'prim.Sub', '*': 'prim.Mul', '<': 'prim.LT' };
const kernel = functions(example('before')).get('dense');

const graph = builder({
  number: (value) => zero.with({ value }),
  variable: (name) => tvm('ir.Var', { ty: int32, name }),
  binary: (op, a, b) => tvm(TVM_OPERATORS[op], { ty: op === '<' ? bool : int32, a, b }),
  let: (variable, value) => tvm('tirx.Bind', { var: variable, value }),
  call: (value) => tvm('tirx.Evaluate', { value }),
  loop: (loop_var, extent, body) =>
    kernel.body.block.body.with({ loop_var, min: zero, extent, body }),
  if: (condition, then_case) => tvm('tirx.IfThenElse', { condition, then_case, else_case: null }),
  block: (seq) => (seq.length === 1 ? seq[0] : tvm('tirx.SeqStmt', { seq })),
  function: (params, body) => kernel.with({ params, body }),
});

export const BUILDERS = {
  'a TVM graph': graph,
  TVMScript: (program: Statement[]) => load(textOf(program)),
  'an own IR': own,
};
