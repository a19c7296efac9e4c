import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { diff, loadFile, SCHEMA_FILE, structuralEqual } from 'irlens';
import { CLI } from '../../scripts/lib/explore-command.mjs';
import { RELEASES, runWithTvm } from '../../scripts/tvm-env.mjs';

function passes(folder) {
  const run = spawnSync(process.execPath, [CLI, 'passes', '--json', folder], { encoding: 'utf8' });
  assert.deepEqual([run.status, run.stderr], [1, '']);
  return JSON.parse(run.stdout);
}

function survivors({ steps, functions }) {
  const alive = new Set(functions.filter(({ initial }) => initial).map(({ names }) => names[0]));
  for (const { changes } of steps) {
    for (const { lhsName } of changes) alive.delete(lhsName);
    for (const { rhsName } of changes) if (rhsName !== null) alive.add(rhsName);
  }
  return [...alive].sort();
}

for (const release of RELEASES) {
  test(`traces of TVM ${release} name the passes that changed the module`, (t) => {
    const folder = mkdtempSync(join(tmpdir(), 'irlens-trace-'));
    t.after(() => rmSync(folder, { recursive: true }));
    mkdirSync(join(folder, 'json'));
    const [stale, notes] = ['0999_Stale.json', 'notes.md'].map((name) =>
      join(folder, 'json', name),
    );
    for (const path of [stale, notes, join(folder, 'json', SCHEMA_FILE)]) writeFileSync(path, '');

    const expected = JSON.parse(runWithTvm(release, 'tests/oracle/trace_passes.py', [folder]));
    assert.deepEqual([existsSync(stale), existsSync(notes)], [false, true]);
    assert.ok(expected.changed.includes('FuseOps') && !expected.changed.includes('Normalize'));
    for (const form of ['json', 'gzip', 'text']) {
      const trace = passes(join(folder, form));
      const changed = trace.steps.filter(({ changes }) => changes.length > 0);
      // FuseTIR is a sequence, whose inner passes get the credit.
      const named = changed
        .map(({ pass }) => pass)
        .filter((pass) => expected.changed.includes(pass));
      assert.deepEqual(named.slice(0, 3), expected.changed.slice(0, 3), form);
      assert.ok(
        changed.every(({ pass }) => pass !== 'Normalize'),
        form,
      );
      assert.deepEqual(survivors(trace), expected.functions, form);
      assert.equal(changed[0].approximate, form === 'text');
    }

    const first = loadFile(join(folder, 'json', readdirSync(join(folder, 'json')).sort()[0]));
    const plain = loadFile(join(folder, 'plain.json'));
    assert.equal(structuralEqual(first, plain), true);
    assert.equal(diff(first, plain).approximate, false);
  });
}
