// Every release's dump of a Relax program must print as the newest release's own script of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load, print } from 'irlens';
import { RELEASES, runWithTvm } from '../../scripts/tvm-env.mjs';

const programsOf = (release) =>
  JSON.parse(runWithTvm(release, 'tests/oracle/relax_programs.py', []));

// TVM repeats its header of imports before a nested function.
const withoutNestedHeaders = (script) => script.replace(/^( +# from .*\n)+ *\n/gm, '').trimEnd();

const reference = programsOf('0.27');

for (const release of RELEASES) {
  const programs = release === '0.27' ? reference : programsOf(release);
  for (const [label, { script }] of Object.entries(reference)) {
    test(`${label}, from TVM ${release}, print as TVM 0.27 prints them`, () => {
      assert.equal(print(load(programs[label].dump)).trimEnd(), withoutNestedHeaders(script));
    });
  }
}
