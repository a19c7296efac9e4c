// Rewrites the built-in schemas or the example dumps, with TVM's wheels.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { root } from './lib/paths.mjs';
import { writeSchemas } from './lib/schema-export.mjs';
import { RELEASES, runWithTvm } from './tvm-env.mjs';

function writeExamples() {
  for (const release of RELEASES) {
    console.error(`Writing the examples of TVM ${release}`);
    const only = release === RELEASES.at(-1) ? [] : ['--only-before', `before-${release}.json`];
    runWithTvm(release, 'examples/make_dumps.py', [join(root, 'examples/dumps'), ...only]);
  }
  runWithTvm('0.27', 'tests/fixtures/stages/make.py', []);
  // The Start view's database is the first two workloads of the tests' own.
  const database = readFileSync(join(root, 'tests/fixtures/databases/before-0.27.json.gz'));
  const workloads = String(gunzipSync(database)).split('\n', 2);
  writeFileSync(join(root, 'examples/dumps/database_workload.json'), `${workloads.join('\n')}\n`);
  runWithTvm('0.27', 'examples/make_hunt.py', [join(root, 'examples/hunt')]);
}

const GENERATORS = new Map([
  ['schemas', writeSchemas],
  ['examples', writeExamples],
]);

try {
  const generate = GENERATORS.get(process.argv[2]);
  if (!generate) throw new Error(`usage: regenerate.mjs ${[...GENERATORS.keys()].join(' | ')}`);
  generate();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
