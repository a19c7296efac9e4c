// Rewrites the built-in schemas or the example dumps, with TVM's wheels.
import { join } from 'node:path';
import { root } from './lib/paths.mjs';
import { writeSchemas } from './lib/schema-export.mjs';
import { RELEASES, runWithTvm } from './tvm-env.mjs';

function writeExamples() {
  for (const release of RELEASES) {
    console.error(`Writing the examples of TVM ${release}`);
    const only = release === RELEASES.at(-1) ? [] : ['--only-before', `before-${release}.json`];
    runWithTvm(release, 'examples/make_dumps.py', [join(root, 'examples/dumps'), ...only]);
  }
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
