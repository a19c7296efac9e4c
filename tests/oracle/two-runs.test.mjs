// Faults planted in real pipelines, each of which must be traced to its pass.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { CLI } from '../../scripts/lib/explore-command.mjs';
import { runWithTvm } from '../../scripts/tvm-env.mjs';

const folder = mkdtempSync(join(tmpdir(), 'irlens-runs-'));
after(() => rmSync(folder, { recursive: true }));

function passes(...runs) {
  const args = [CLI, 'passes', '--json', '--stat', ...runs];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  assert.equal(stderr, '');
  return JSON.parse(stdout);
}

const blamedIn = (run) => passes(run).steps.filter(({ changes }) => changes.length > 0);

describe("TVM's pipeline", () => {
  const FAULTS = {
    constant: ['Tune', 'relu'],
    statement: ['Tidy', 'sum'],
    'without-FoldConstant': ['FoldConstant', 'main'],
    'without-KillAfterLastUse': ['KillAfterLastUse', 'main'],
  };
  const runs = ['good', 'again', 'without-FuseTIR', ...Object.keys(FAULTS)];
  before(() => runWithTvm('0.27', 'tests/oracle/planted_runs.py', [folder, ...runs]));

  for (const [run, [pass, name]] of Object.entries(FAULTS)) {
    test(`the run "${run}" is traced to ${pass}, from JSON and from DumpIR`, () => {
      const expected = { pass, functions: [name], orderOnly: false };
      assert.deepEqual(passes('good', run).divergence, expected);
      assert.deepEqual(passes('good.text', `${run}.text`).divergence, expected);
    });
  }

  test('a pass that is left out is named, and not one of the passes inside it', () => {
    assert.equal(passes('good', 'without-FuseTIR').divergence.pass, 'FuseTIR');
  });

  test("two good runs differ at most in the order of VMShapeLower's stores", () => {
    const { divergence } = passes('good', 'again');
    const noise = { pass: 'VMShapeLower', functions: ['shape_func'], orderOnly: true };
    assert.deepEqual(divergence ?? noise, noise);
  });

  test('FoldConstant answers for the compilation inside it', () => {
    const names = blamedIn('good').map(({ pass }) => pass);
    const expected = ['LegalizeOps', 'AnnotateTIROpPattern', 'FoldConstant', 'FuseOps'];
    assert.deepEqual(names.slice(0, 4), expected);
  });
});

describe("TileLang's JIT", () => {
  before(() =>
    runWithTvm('tilelang-0.1.16', 'tests/oracle/tilelang_runs.py', [join(folder, 'tl')]),
  );

  for (const [form, suffix] of [
    ['dump_passes', ''],
    ["TileLang's tracer", '.tracer'],
  ]) {
    test(`an outer pass's fault is traced to it through ${form}`, () => {
      const [good, bad] = [`tl/good${suffix}`, `tl/bad${suffix}`];
      const expected = { pass: 'Planted', functions: ['add'], orderOnly: false };
      assert.deepEqual(passes(good, bad).divergence, expected);
      const names = blamedIn(bad).map(({ pass }) => pass.replace(/^\w+\./, ''));
      const start = names.indexOf('FlattenBuffer');
      assert.deepEqual(names.slice(start, start + 2), ['FlattenBuffer', 'Planted']);
      // Its result is discarded inside Planted, and kept where the pipeline runs it.
      assert.equal(names.filter((name) => name === 'AnnotateEntryFunc').length, 1);
    });
  }
});
