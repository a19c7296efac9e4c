// A user's project, outside the checkout, and the main job run in it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';
import { root } from '../../scripts/lib/paths.mjs';

// What `npm run` adds to the environment points back at the checkout.
const env = {
  ...process.env,
  npm_config_local_prefix: undefined,
  PATH: process.env.PATH.split(delimiter)
    .filter((dir) => !dir.startsWith(join(root, 'node_modules')))
    .join(delimiter),
};

/** Returns the program's standard output, after checking its exit status. */
export function run(cwd, [program, ...args], expectedStatus = 0) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  assert.ifError(error);
  assert.equal(status, expectedStatus, `${program} ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

/** An empty folder that is removed when the enclosing suite ends. */
export function temporaryFolder() {
  const dir = mkdtempSync(join(tmpdir(), 'irlens-install-'));
  after(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export function installInto(project, spec) {
  writeFileSync(join(project, 'package.json'), '{"name": "user-project", "private": true}\n');
  cpSync(join(root, 'examples', 'dumps'), project, { recursive: true });
  run(project, ['npm', 'install', '--no-audit', '--no-fund', spec]);
}

const MAIN_JOB = `
  const options = { mapFreeVars: true, mapKeyVars: true };
  const before = loadFile('before.json');
  console.log(JSON.stringify({
    renamed: structuralEqual(before, loadFile('renamed.json'), options),
    edited: structuralEqual(before, loadFile('after.json'), options),
    place: String(firstMismatch(before, loadFile('after.json'), options).lhs),
  }));
`;

/** Declares the tests that every way of installing has to pass. */
export function testMainJob(project) {
  function runScript(name, source) {
    writeFileSync(join(project, name), source);
    return JSON.parse(run(project, [process.execPath, name]));
  }

  const names = '{ firstMismatch, loadFile, structuralEqual }';
  for (const [way, file, header] of [
    ['import', 'job.mjs', `import ${names} from 'irlens';`],
    ['require', 'job.cjs', `const ${names} = require('irlens');`],
  ]) {
    test(`compares dumps by ${way}`, () => {
      const { renamed, edited, place } = runScript(file, header + MAIN_JOB);
      assert.deepEqual({ renamed, edited }, { renamed: true, edited: false });
      assert.match(place, /^<root>\.functions/);
    });
  }

  test('import and require give the same names and the same instance', () => {
    const { imported, required, differing } = runScript(
      'both.mjs',
      `import { createRequire } from 'node:module';
       import * as esm from 'irlens';
       const cjs = createRequire(import.meta.url)('irlens');
       console.log(JSON.stringify({
         imported: Object.keys(esm).sort(),
         required: Object.keys(cjs).sort(),
         differing: Object.keys(cjs).filter((name) => esm[name] !== cjs[name]),
       }));`,
    );
    assert.ok(imported.includes('load'));
    assert.deepEqual(imported, required);
    assert.deepEqual(differing, []);
  });

  test('compares dumps by npx', () => {
    // --no: never look for a package of this name in the registry.
    const irlens = ['npx', '--no', '--', 'irlens'];
    const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
    assert.equal(run(project, [...irlens, '--version']), `${version}\n`);
    assert.match(run(project, [...irlens, 'equal', 'before.json', 'renamed.json']), /equal/);
    assert.match(run(project, [...irlens, 'equal', 'before.json', 'after.json'], 1), /<root>/);
  });
}
