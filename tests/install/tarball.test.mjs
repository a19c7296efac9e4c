import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { nodeBinDir, root } from '../../scripts/lib/paths.mjs';
import { installInto, run, temporaryFolder, testMainJob } from './project.mjs';

describe('the packed tarball', () => {
  const packDir = temporaryFolder();
  const project = temporaryFolder();
  const installed = join(project, 'node_modules', 'irlens');
  let tarball;

  before(() => {
    run(root, ['npm', 'pack', '--pack-destination', packDir]);
    tarball = join(packDir, readdirSync(packDir)[0]);
    installInto(project, tarball);
  });

  testMainJob(project);

  test('holds the Wasm, the Python file and the notices, and no source to compile', () => {
    const files = readdirSync(installed, { recursive: true });
    const expected = [
      'dist/core.wasm',
      'dist/explorer/index.html',
      'python/irlens_tvm.py',
      'THIRD_PARTY_NOTICES.md',
    ];
    for (const file of [...expected, 'LICENSE', 'NOTICE']) assert.ok(files.includes(file), file);
    assert.deepEqual(
      files.filter((file) => /\.(cc|h|cmake)$/.test(file)),
      [],
    );
  });

  test('runs no script and brings no dependency when it is installed', () => {
    const { packages } = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'));
    assert.deepEqual(Object.keys(packages), ['', 'node_modules/irlens']);
    assert.equal(packages['node_modules/irlens'].hasInstallScript, undefined);
    // npm warns about this one too, though it does not run it.
    const { scripts } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
    assert.equal(scripts.prepare, undefined);
  });

  for (const [module, resolution] of [
    ['node16', 'node16'],
    ['esnext', 'bundler'],
  ]) {
    test(`has types that stand alone under ${resolution} resolution`, () => {
      writeFileSync(
        join(project, 'typed.mts'),
        `import { load, structuralEqual, structuralHash } from 'irlens';
         export const equal: boolean = structuralEqual(load('{}'), 1, { mapFreeVars: true });
         // @ts-expect-error A hash is a bigint.
         export const hash: string = structuralHash(1);`,
      );
      const options = ['--module', module, '--moduleResolution', resolution, '--target', 'es2022'];
      run(project, [join(nodeBinDir, 'tsc'), '--strict', '--noEmit', ...options, 'typed.mts']);
    });
  }

  test('passes publint', () => {
    run(packDir, [join(nodeBinDir, 'publint'), 'run', tarball, '--strict']);
  });

  test('passes attw', () => {
    const onlyCode = ['--exclude-entrypoints', 'core.wasm'];
    run(packDir, [join(nodeBinDir, 'attw'), tarball, '--no-definitely-typed', ...onlyCode]);
  });
});

test('the lock file is not tied to a registry', () => {
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  assert.deepEqual(
    Object.keys(packages).filter((name) => 'resolved' in packages[name]),
    [],
  );
});
