import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inChild, scratchFolder } from './child.js';
import { lineOf } from './database-support.js';
import { examplePath, exampleText, ROOT } from './support.js';

const scratch = scratchFolder();
const schema = readFileSync(join(ROOT, 'src', 'families', 'tvm', 'schemas', '0.27.json'), 'utf8');
writeFileSync(scratch('irlens-schema.json'), schema);
copyFileSync(examplePath('before'), scratch('before.json'));
writeFileSync(
  scratch('database.json'),
  lineOf(exampleText('before')) + lineOf(exampleText('after')),
);
const FILES = { before: examplePath('before'), after: examplePath('after'), folder: scratch('') };

/** The bytes that outlast a collection, after the first rounds and after as many again. */
function sizesInLoop(irlens, { job, rounds, before, after, folder }, require) {
  const { readFileSync } = require('node:fs');
  const [a, b] = [before, after].map((file) => readFileSync(file));
  const schema = readFileSync(`${folder}/irlens-schema.json`, 'utf8');
  const lastTypeIsBad = schema.replace(/"types":\s*\{/, '$&"zz.Bad":{"kind":"none"},');
  const refused = (action) => {
    try {
      action();
    } catch (error) {
      if (error instanceof irlens.IrlensError) return;
    }
    throw new Error('it was not refused');
  };
  const { load } = irlens;
  const round = {
    'load and compare': () => irlens.structuralEqual(load(a), load(b)),
    'diff, print and save': () => {
      const [left, right] = [load(a), load(b)];
      return [
        irlens.formatDiff(irlens.diffView(left, right)),
        irlens.print(left),
        irlens.save(right),
      ];
    },
    'a schema, given or beside the file': () => [
      load(a, { schema }),
      irlens.loadFile(`${folder}/before.json`),
    ],
    'failed loads': () => {
      load(b);
      refused(() => load(a.subarray(0, a.length - 200)));
      refused(() => load(a, { schema: lastTypeIsBad }));
    },
    'defined nodes': (i) => {
      const Pair = irlens.defineNode('test.Pair', { fields: { first: 'use', second: 'use' } });
      const node = new Pair({ first: i, second: `${i}`.repeat(1000) });
      return irlens.structuralEqual(node, load(irlens.save(node)));
    },
    databases: () => irlens.diff(...[0, 1].map(() => irlens.loadFile(`${folder}/database.json`))),
  }[job];
  // This brings the core's cache to its full size.
  const filler = irlens.saveBytes(new Uint8Array(2 ** 18));
  for (let i = 0; i < 80; i++) load(filler);
  return [0, 1].map((half) => {
    for (let i = 0; i < rounds; i++) round(half * rounds + i);
    // The second waits for the buffers of the first to be freed.
    for (let i = 0; i < 2; i++) globalThis.gc();
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  });
}

test.each([
  ['load and compare', 3000],
  ['diff, print and save', 300],
  ['a schema, given or beside the file', 500],
  ['failed loads', 200],
  ['defined nodes', 2000],
  ['databases', 500],
])('memory stays flat in one synchronous loop: %s', (job, rounds) => {
  const [first, second] = inChild(sizesInLoop, { job, rounds, ...FILES }, ['--expose-gc']);
  expect(second - first).toBeLessThan(2 ** 20);
});
