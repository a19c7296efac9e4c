// Two texts are one program just when mlir-opt prints them alike, in generic form.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { diff, fingerprint, load, structuralEqual } from 'irlens';
import { mlirOpt } from '../../scripts/lib/mlir-opt.mjs';
import { dice, disguise, mutate, randomModule } from './mlir-programs.mjs';

const SEED = Number(process.env.IRLENS_SEED ?? 1);
const MODULES = 25;
const MUTANTS = 15;
const GENERIC = '--mlir-print-op-generic';

/** What mlir-opt prints for each text, or '' where it refuses one. */
function reprint(texts, ...flags) {
  const { stdout, error } = spawnSync(
    mlirOpt(),
    ['--split-input-file', '--allow-unregistered-dialect', '--mlir-disable-threading', ...flags],
    { input: texts.join('\n// -----\n'), encoding: 'utf8', maxBuffer: 2 ** 28 },
  );
  assert.ifError(error);
  const printed = stdout.split('// -----\n').map((text) => text.trim());
  assert.equal(printed.length, texts.length);
  return printed;
}

function verdicts(left, right) {
  const [a, b] = [load(left), load(right)];
  return [structuralEqual(a, b), diff(b, a).equal, fingerprint(a) === fingerprint(b)];
}

for (const [form, flags] of Object.entries({ custom: [], generic: [GENERIC] })) {
  test(`mutants in the ${form} form get mlir-opt's verdict`, () => {
    const random = dice(SEED);
    const written = Array.from({ length: MODULES }, () => randomModule(random));
    const modules = reprint(written, ...flags);
    assert.ok(!modules.includes(''), `mlir-opt refuses\n${written[modules.indexOf('')]}`);
    const truths = reprint(modules, GENERIC);
    const mutants = modules.flatMap((module) =>
      Array.from({ length: MUTANTS }, () => disguise(mutate(module, random), random)),
    );
    const answers = reprint(mutants, GENERIC);
    // Debug information and local scope change how locations and aliases are printed.
    const reprints = [['--mlir-print-debuginfo'], ['--mlir-print-local-scope']].map((style) =>
      reprint(mutants, ...flags, ...style),
    );

    const counts = { equal: 0, different: 0 };
    for (const [i, mutant] of mutants.entries()) {
      if (answers[i] === '') continue;
      const module = modules[Math.floor(i / MUTANTS)];
      const equal = answers[i] === truths[Math.floor(i / MUTANTS)];
      counts[equal ? 'equal' : 'different']++;
      const expect = (other, answer) =>
        assert.deepEqual(verdicts(module, other), [answer, answer, answer], `${module}\n${other}`);
      // An edit may spell one program in another way, so only a print must be found equal.
      if (!equal) expect(mutant, false);
      expect(disguise(reprints[0][i], random), equal);
      // Local scope leaves the resources out.
      if (!module.includes('dense_resource')) expect(reprints[1][i], equal);
    }
    assert.ok(
      Math.min(counts.equal, counts.different) > mutants.length / 6,
      JSON.stringify(counts),
    );
  });
}
