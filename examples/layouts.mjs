// Carries tensor layouts from a Relax function's parameters through its nested tuples.
// Run: node examples/layouts.mjs examples/tuples/0.27.json NCHW NCHW
import { loadFile } from 'irlens';
import { combineNestedMsg, mapNestedMsg, mapToNestedMsg, nestedMsgTo } from 'irlens/nested';

const ELEMENTWISE = new Set(['relax.add', 'relax.multiply', 'relax.nn.relu']);

const [input, ...given] = process.argv.slice(2);
if (input === undefined) {
  console.error('usage: node examples/layouts.mjs FUNCTION_DUMP [LAYOUT...]');
  process.exit(2);
}

/** @typedef {import('irlens').AnyNode} Expr */
/** @typedef {import('irlens/nested').NestedMsg<string>} Layout Null where it is not known. */

const func = /** @type {Expr} */ (loadFile(input));
/** @type {Map<Expr, Layout>} */
const known = new Map();
for (const [i, param] of func.params.entries()) known.set(param, given[i] ?? null);

/** @type {(expr: Expr) => Layout} */
const layoutOf = (expr) => mapToNestedMsg(expr, layoutOfLeaf);

/** @type {(a: Layout, b: Layout) => Layout} */
const agree = (a, b) =>
  combineNestedMsg(a, b, (left, right) => {
    if (left !== right) throw new Error(`${left} meets ${right}`);
    return left;
  });

/**
 * @param {Expr} expr
 * @returns {Layout}
 */
function layoutOfLeaf(expr) {
  if (expr.typeKey.endsWith('.TupleGetItem')) {
    return layoutOf(expr.tuple_value)?.[expr.index] ?? null;
  }
  if (ELEMENTWISE.has(expr.op?.name)) return expr.args.map(layoutOf).reduce(agree);
  if (expr.op?.name === 'relax.permute_dims') {
    /** @type {number[] | null} */
    const axes = expr.attrs.axes;
    return mapNestedMsg(layoutOf(expr.args[0]), (layout) =>
      (axes?.map((axis) => layout.at(axis)) ?? [...layout].reverse()).join(''),
    );
  }
  return known.get(expr) ?? null;
}

/** @param {Layout} layout */
const show = (layout) =>
  nestedMsgTo(
    layout,
    (leaf) => leaf ?? '?',
    (items) => `(${items.join(', ')})`,
  );

for (const block of func.body.blocks) {
  for (const { var: variable, value } of block.bindings) {
    const layout = layoutOf(value);
    known.set(variable, layout);
    console.log(`${variable.name ?? variable.vid.name_hint}: ${show(layout)}`);
  }
}
console.log(`result: ${show(layoutOf(func.body.body))}`);
