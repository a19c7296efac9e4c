// Replaces a float constant throughout a TVM module, and saves a file that TVM loads.
// Run: node examples/rewrite.mjs examples/dumps/before.json steeper.json 0.125 0.25
import { writeFileSync } from 'node:fs';
import { float, functions, loadFile, saveBytes, structuralMap } from 'irlens';

const [input, output, ...constants] = process.argv.slice(2);
const [from, to] = constants.map(Number);
if (constants.length !== 2 || Number.isNaN(from) || Number.isNaN(to)) {
  console.error('usage: node examples/rewrite.mjs INPUT OUTPUT FROM TO');
  process.exit(2);
}

const before = loadFile(input);
const after = structuralMap(before, [
  ['ir.FloatImm', (node) => (node.value === from ? node.with({ value: float(to) }) : undefined)],
]);
writeFileSync(output, saveBytes(after));

// What did not change is shared, so identity tells which functions were touched.
const originals = functions(before);
for (const [name, rewritten] of functions(after)) {
  console.log(`${name}: ${rewritten === originals.get(name) ? 'unchanged' : 'rewritten'}`);
}
