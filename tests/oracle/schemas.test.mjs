import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { before, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { load, structuralEqual } from 'irlens';
import { RELEASES, runWithTvm } from '../../scripts/tvm-env.mjs';
import { assertAgreesWithTvm, assertCovers, randomPairs } from './oracle.mjs';

/**
 * @param {import('./oracle.mjs').Release} release
 * @param {string[]} flags
 */
function exportSchema(release, ...flags) {
  const cwd = fileURLToPath(new URL('.', import.meta.url));
  return runWithTvm(release, 'python/irlens_tvm.py', ['schema', ...flags], { cwd });
}

/** @param {string} text */
const lines = (text) => text.split(/\r?\n/);

for (const release of RELEASES) {
  describe(`the built-in schema of TVM ${release}`, () => {
    const file = new URL(`../../src/families/tvm/schemas/${release}.json`, import.meta.url);

    test('equals a fresh export', () => {
      assert.deepEqual(lines(readFileSync(file, 'utf8')), lines(exportSchema(release)));
    });

    test('has no hook that the exporter could not record', () => {
      assert.doesNotMatch(readFileSync(file, 'utf8'), /unknown_hook/);
    });
  });

  describe(`a dialect added to TVM ${release}`, () => {
    /** @type {string} */
    let schema;
    /** @type {import('./oracle.mjs').Pair[]} */
    let pairs;
    before(() => {
      schema = exportSchema(release, '--import', 'toy_dialect');
      pairs = randomPairs(release, 'toy_dialect.py', 300);
    });

    /** @param {object[]} nodes The root comes last. */
    function loadNodes(nodes) {
      const metadata = { tvm_version: JSON.parse(schema).tvm_version };
      return load(JSON.stringify({ root_index: nodes.length - 1, nodes, metadata }), { schema });
    }

    test('is refused without its schema', () => {
      assert.throws(() => load(pairs[0].dumps[0]), { name: 'IrlensError', message: /toy\./ });
    });

    test("gets TVM's answers with its exported schema", () => {
      assertCovers(pairs, 0.1, 'are always equal', (answers) => answers.every((a) => a.equal));
      assertCovers(pairs, 0.3, 'are never equal', (answers) => answers.every((a) => !a.equal));
      assertAgreesWithTvm(pairs, { schema });
    });

    test('takes the schema as bytes or as a parsed object too', () => {
      assertAgreesWithTvm(pairs.slice(0, 10), { schema: new TextEncoder().encode(schema) });
      assertAgreesWithTvm(pairs.slice(0, 10), { schema: JSON.parse(schema) });
    });

    test('gives a missing field its exported default', () => {
      const unit = { type: 'ffi.String', data: 'bytes' };
      /** @param {object} fields */
      const number = (fields) =>
        loadNodes([unit, { type: 'toy.Number', data: { note: 0, value: 7, ...fields } }]);

      assert.equal(structuralEqual(number({}), number({ scale: 1.5, unit: 0 })), true);
      assert.equal(structuralEqual(number({}), number({ scale: 2.5, unit: 0 })), false);
    });

    test('loads a type with a hook of its own, but refuses to compare it', () => {
      const [a, b] = [1, 3].map((value) => loadNodes([{ type: 'toy.Opaque', data: { value } }]));

      assert.throws(() => structuralEqual(a, b), { name: 'IrlensError', message: /toy\.Opaque/ });
    });
  });
}
