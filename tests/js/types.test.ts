import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

test("TypeScript knows a node's fields and narrows a callback's argument", () => {
  const tsc = require.resolve('typescript/bin/tsc');
  const { stdout, status } = spawnSync(process.execPath, [tsc, '-p', join(__dirname, '../types')]);
  expect([String(stdout), status]).toEqual(['', 0]);
});
