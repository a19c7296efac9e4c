import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load, save } from 'irlens';
import { mapToNestedMsgByType, nestedMsgToExpr, transformTupleLeaf } from 'irlens/nested';
import { RELEASES, runWithTvm } from '../../scripts/tvm-env.mjs';

const typeOf = (expr) => expr.ty ?? expr.struct_info_ ?? null;

/** Equality skips the types of tuples, so they are listed beside them, at every level. */
function withTypes([inputs, built]) {
  const nodes = [...built];
  for (const node of nodes) nodes.push(...(node.fields ?? [node.tuple_value]).filter(Boolean));
  return [inputs, built, nodes.map(typeOf)];
}

for (const release of RELEASES) {
  test(`TVM ${release} finds the tuples built here equal to its own, types included`, () => {
    const [inputs, own] = JSON.parse(runWithTvm(release, 'tests/oracle/nested_tuples.py', [])).map(
      (text) => load(text),
    );
    const [t, x, untyped] = inputs;
    const same = (leaf) => leaf;
    const items = mapToNestedMsgByType(t, same);
    const last = [[false, [false, true]]];
    const built = [
      items[1][1],
      transformTupleLeaf(t, last, (leaf, [chosen]) => (chosen ? x : leaf)),
      nestedMsgToExpr([x, items[1]], same),
      nestedMsgToExpr(items, same),
      nestedMsgToExpr([items[0]], same),
      nestedMsgToExpr([[], [x, untyped]], same),
      transformTupleLeaf(typeOf(t), last, () => typeOf(items[0])),
    ];
    const typeField = 'ty' in x ? 'ty' : 'struct_info_';
    const mistyped = built.with(0, built[0].with({ [typeField]: typeOf(items[0]) }));

    const pairs = [built, mistyped].map((ours) =>
      [own, [inputs, ours]].map((value) => save(withTypes(value))),
    );
    const verdicts = JSON.parse(
      runWithTvm(release, 'tests/oracle/check_saved.py', [], { input: JSON.stringify(pairs) }),
    );
    assert.deepEqual(
      verdicts.map(({ equalsSaved }) => equalsSaved),
      [true, false],
    );
  });
}
