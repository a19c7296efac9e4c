import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { load, save } from 'irlens';
import { RELEASES, runWithTvm } from '../../scripts/tvm-env.mjs';
import { assertAgreesWithTvm, assertCovers, randomPairs } from './oracle.mjs';

const PAIR_COUNT = 1000;
const SAVED_COUNT = 400;

/**
 * @param {'mapFreeVars' | 'skipTensorContent'} option
 * @returns {(answers: import('./oracle.mjs').Answer[]) => boolean}
 */
function verdictDependsOn(option) {
  return (answers) =>
    answers.some((answer) => answer.equal) &&
    answers.every((answer) => answer.options[option] || !answer.equal);
}

for (const release of RELEASES) {
  describe(`random IR from TVM ${release}`, () => {
    /** @type {import('./oracle.mjs').Pair[]} */
    let pairs;
    before(() => {
      pairs = randomPairs(release, 'make_ir_pairs.py', PAIR_COUNT);
    });

    test('the pairs cover both verdicts, both options and every kind of step', () => {
      assertCovers(pairs, 0.12, 'are always equal', (answers) => answers.every((a) => a.equal));
      assertCovers(pairs, 0.3, 'are never equal', (answers) => answers.every((a) => !a.equal));
      assertCovers(pairs, 0.03, 'need mapFreeVars', verdictDependsOn('mapFreeVars'));
      assertCovers(pairs, 0.02, 'need skipTensorContent', verdictDependsOn('skipTensorContent'));
      assertCovers(pairs, 0.5, 'have repeatable hashes', (answers) =>
        answers.every((answer) => !answer.hashes.includes(null)),
      );
      for (const kind of ['attr', 'arrayItem', 'arrayItemMissing', 'mapItem', 'mapItemMissing']) {
        assertCovers(pairs, 0.01, `have a step of kind ${kind}`, (answers) =>
          answers.some((answer) => answer.mismatch?.flat().some((step) => step.kind === kind)),
        );
      }
    });

    test("verdicts, first mismatches and hashes are TVM's", () => {
      assertAgreesWithTvm(pairs);
    });

    test('TVM loads what irlens saves, and finds nothing changed', () => {
      const sample = pairs.slice(0, SAVED_COUNT);
      const input = JSON.stringify(sample.map(({ dumps: [dump] }) => [dump, save(load(dump))]));
      /** @type {{equalsSaved: boolean, equalsItself: boolean, savesAlike: boolean}[]} */
      const results = JSON.parse(runWithTvm(release, 'tests/oracle/check_saved.py', [], { input }));

      assert.equal(results.length, sample.length);
      assert.ok(results.filter((result) => result.equalsSaved).length > sample.length / 2);
      for (const [index, { equalsSaved, equalsItself, savesAlike }] of results.entries()) {
        assert.equal(equalsSaved, equalsItself, `${sample[index].label}: the verdict changed`);
        assert.ok(savesAlike, `${sample[index].label}: an ignored field or the sharing changed`);
      }
    });
  });
}
