// A lazy lambda calculus with common-subexpression elimination. Run: node examples/lambda.mjs
import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineNode, structuralEqual, StructuralMap, structuralMap, structuralWalk } from 'irlens';

// A term is a number or one of these. Each binder has a variable of its own.
export const Var = defineNode('lambda.Var', { kind: 'var', fields: { name: 'ignore' } });
export const Lambda = defineNode('lambda.Lambda', { fields: { param: 'def', body: 'use' } });
export const Apply = defineNode('lambda.Apply', { fields: { callee: 'use', argument: 'use' } });
export const Binary = defineNode('lambda.Binary', { fields: { op: 'use', a: 'use', b: 'use' } });
export const Let = defineNode('lambda.Let', {
  fields: { value: 'use', variable: 'def', body: 'use' },
});

const COMPOUND = [Lambda, Apply, Binary, Let];

export const add = (a, b) => new Binary({ op: '+', a, b });
export const multiply = (a, b) => new Binary({ op: '*', a, b });
export const apply = (callee, argument) => new Apply({ callee, argument });

export function lambda(name, makeBody) {
  const param = new Var({ name });
  return new Lambda({ param, body: makeBody(param) });
}

export function bind(name, value, makeBody) {
  const variable = new Var({ name });
  return new Let({ value, variable, body: makeBody(variable) });
}

/** The variables that `term` binds, and those that it takes from outside. */
function variablesOf(term) {
  const [bound, used] = [new Set(), new Set()];
  const note = (variable, { defRegion }) => {
    (defRegion === 'none' ? used : bound).add(variable);
  };
  structuralWalk(term, [[Var, note]]);
  return { bound, free: [...used].filter((variable) => !bound.has(variable)) };
}

/** The outermost term that occurs twice in `scope` and needs no variable bound inside it. */
function findRepeat(scope) {
  const { bound } = variablesOf(scope);
  // Keys are equal up to renaming: \a. a meets \b. b, but x + 1 never meets another x's x + 1.
  const counts = new StructuralMap();
  const count = (term) => {
    if (variablesOf(term).free.some((variable) => bound.has(variable))) return;
    counts.set(term, (counts.get(term) ?? 0) + 1);
  };
  structuralWalk(scope, [[COMPOUND, count]], { order: 'pre' });
  return [...counts].find(([, occurrences]) => occurrences > 1)?.[0];
}

/** Computes each repeated term once, in a `let` just inside the last binder that it needs. */
export function eliminateCommonSubexpressions(program) {
  let temporaries = 0;

  function hoistRepeats(scope) {
    const repeat = findRepeat(scope);
    if (repeat === undefined) return scope;
    const hoisted = bind(`t${temporaries++}`, repeat, (variable) => {
      const replace = (term) => (structuralEqual(term, repeat) ? variable : undefined);
      return structuralMap(scope, [[COMPOUND, replace]], { order: 'pre' });
    });
    return hoistRepeats(hoisted);
  }

  function enterScope(binder) {
    const body = hoistRepeats(binder.body);
    return body === binder.body ? binder : binder.with({ body });
  }

  return structuralMap(hoistRepeats(program), [[[Lambda, Let], enterScope]], { order: 'pre' });
}

/** Lazy, so that hoisting a term out of a function that is never called costs nothing. */
export function evaluate(term, scope = new Map()) {
  const delay = (delayed) => {
    let value;
    return () => (value ??= evaluate(delayed, scope));
  };
  const enter = (variable, thunk) => evaluate(term.body, new Map(scope).set(variable, thunk));
  if (term instanceof Var) return scope.get(term)();
  if (term instanceof Lambda) return (thunk) => enter(term.param, thunk);
  if (term instanceof Let) return enter(term.variable, delay(term.value));
  if (term instanceof Apply) return evaluate(term.callee, scope)(delay(term.argument));
  if (!(term instanceof Binary)) return term;
  const [a, b] = [evaluate(term.a, scope), evaluate(term.b, scope)];
  return term.op === '+' ? a + b : a * b;
}

export function show(term) {
  if (term instanceof Var) return term.name;
  if (term instanceof Lambda) return `(\\${term.param.name}. ${show(term.body)})`;
  if (term instanceof Apply) return `(${show(term.callee)} ${show(term.argument)})`;
  if (term instanceof Binary) return `(${show(term.a)} ${term.op} ${show(term.b)})`;
  if (!(term instanceof Let)) return String(term);
  return `(let ${term.variable.name} = ${show(term.value)} in ${show(term.body)})`;
}

function main() {
  const square = (name) => lambda(name, (value) => multiply(value, value));
  const sumOfSquares = lambda('x', (x) =>
    add(apply(square('a'), add(x, 1)), apply(square('b'), add(x, 1))),
  );
  const before = apply(sumOfSquares, 4);
  const after = eliminateCommonSubexpressions(before);
  console.log(`before: ${show(before)} = ${evaluate(before)}`);
  console.log(`after:  ${show(after)} = ${evaluate(after)}`);
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) main();
