import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { load, print } from 'irlens';
import { RELEASES, runWithTvm } from '../../scripts/tvm-env.mjs';

/** @typedef {{name: string, dump: string, script: string}} Program */

/**
 * @param {import('../../scripts/tvm-env.mjs').Release} release
 * @returns {Program[]}
 */
const programsOf = (release) => JSON.parse(runWithTvm(release, 'tests/oracle/tir_programs.py', []));

/**
 * TVM gives a header to functions only.
 * @param {string} script
 */
const withoutHeader = (script) => script.replace(/^(# from .*\n)*\n?/, '').trimEnd();

describe('printing TIR', () => {
  /** @type {Program[]} */
  let expected;
  before(() => {
    expected = programsOf('0.27');
  });

  for (const release of RELEASES) {
    test(`programs built by TVM ${release} read as 0.27 prints them`, () => {
      const programs = release === '0.27' ? expected : programsOf(release);
      assert.ok(programs.length > 10);
      assert.deepEqual(
        programs.map(({ name, dump }) => [name, withoutHeader(print(load(dump))).split('\n')]),
        expected.map(({ name, script }) => [name, withoutHeader(script).split('\n')]),
      );
    });
  }
});
