// Builds the package and compares the example dumps with it.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { buildPackage } from './lib/package.mjs';
import { distDir, root } from './lib/paths.mjs';
import { main, ScriptError } from './lib/process.mjs';

const COMPARISONS = [
  { title: 'The same program with its variables renamed', other: 'renamed.json', status: 0 },
  { title: 'The same program with one edit', other: 'after.json', status: 1 },
];

await main(async () => {
  await buildPackage({ types: true });
  for (const { title, other, status } of COMPARISONS) {
    const args = ['equal', 'examples/dumps/before.json', `examples/dumps/${other}`];
    console.log(`\n# ${title}\n$ npx irlens ${args.join(' ')}`);
    const result = spawnSync(process.execPath, [join(distDir, 'cli.cjs'), ...args], {
      cwd: root,
      stdio: 'inherit',
    });
    if (result.status !== status) {
      throw new ScriptError(`irlens exited with ${result.status ?? result.signal}, not ${status}`);
    }
  }
});
