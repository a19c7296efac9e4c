import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/paths.mjs';
import { RELEASES, runWithTvm } from '../../scripts/tvm-env.mjs';

for (const release of RELEASES) {
  test(`TVM ${release} finds the rewrite example's output equal to its own edit`, (t) => {
    const folder = mkdtempSync(join(tmpdir(), 'irlens-rewrite-'));
    t.after(() => rmSync(folder, { recursive: true }));
    const files = ['before', 'after', 'saved'].map((name) => join(folder, `${name}.json`));
    // TVM builds the module with a slope of 0.125, and again with 0.25.
    runWithTvm(release, 'examples/make_dumps.py', [folder]);
    const example = join(root, 'examples', 'rewrite.mjs');
    execFileSync(process.execPath, [example, files[0], files[2], '0.125', '0.25']);

    const [before, after, saved] = files.map((file) => readFileSync(file, 'utf8'));
    const input = JSON.stringify([after, before].map((reference) => [reference, saved]));
    const [edited, unedited] = JSON.parse(
      runWithTvm(release, 'tests/oracle/check_saved.py', [], { input }),
    );
    assert.equal(edited.equalsSaved, true);
    assert.equal(unedited.equalsSaved, false);
  });
}
