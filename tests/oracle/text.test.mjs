import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { diff, load, loadFile, splitLog } from 'irlens';
import { runWithTvm } from '../../scripts/tvm-env.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'irlens-stages-'));
after(() => rmSync(scratch, { recursive: true }));

/**
 * Both forms of each stage of one run, in order.
 * @param {string} folder
 */
function stagesIn(folder) {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => {
      const stem = join(folder, name.slice(0, -'.json'.length));
      const [graph, text, full] = ['.json', '.py', '.meta.py'].map((end) => loadFile(stem + end));
      return { name, graph, text, full };
    });
}

for (const [build, script] of /** @type {const} */ ([
  ['0.27', 'tvm_stages.py'],
  ['tilelang-0.1.16', 'tilelang_stages.py'],
])) {
  test(`each stage of ${build}'s whole pipeline equals its own script, and no other's`, () => {
    const root = join(scratch, build);
    runWithTvm(build, `tests/oracle/${script}`, [root]);
    for (const run of readdirSync(root)) {
      const stages = stagesIn(join(root, run));
      assert.ok(stages.length > 20, `${run} has only ${stages.length} stages`);
      assert.ok(stages.some(({ name }) => name.includes('LowerIntrin')));
      const wrong = stages.flatMap(({ name, graph, text, full }, i) => [
        ...[text, full]
          .flatMap((form) => diff(graph, form).changes.slice(0, 1))
          .map(({ reason }) => `${run}/${name}: ${reason}`),
        ...(i > 0 &&
        diff(graph, stages[i - 1].text).equal &&
        !diff(graph, stages[i - 1].graph).equal
          ? [`${run}/${name} equals the text of the stage before`]
          : []),
      ]);
      assert.deepEqual(wrong, []);
    }
  });
}

test("TVM's logs split into their dumps, and each LLVM intrinsic has TVM's name", () => {
  const root = join(scratch, 'log');
  const log = runWithTvm('0.27', 'tests/oracle/logs_and_intrinsics.py', [root]);
  const dumps = splitLog(log);
  assert.deepEqual(
    dumps.map(({ pass, before }) => `${before ? 'before' : 'after'} ${pass}`),
    ['before', 'before', 'after', 'after'].map((when) => `${when} tirx.LowerIntrin`),
  );
  const lowered = load(readFileSync(join(root, 'lowered.json')));
  assert.deepEqual(
    dumps.map((dump) => diff(lowered, dump.load()).equal),
    [false, false, true, true],
  );
  assert.equal(
    diff(lowered, load(log.replaceAll('llvm.sin', 'llvm.cos'), { pick: 4 })).equal,
    false,
  );
});
