// Installs the wheel in a fresh environment outside the clone, and runs tests/python there.
// Arguments go to pytest.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureCached } from './lib/cache.mjs';
import { root } from './lib/paths.mjs';
import { main, outputOf, run } from './lib/process.mjs';
import { buildWheel } from './lib/wheel.mjs';
import { tvmPython } from './tvm-env.mjs';

const PYTEST = 'pytest==9.2.0';
/** With this one, TVM 0.27 crashes in save_json. */
const CRASHING_FFI = '0.1.16';

/** @param {string} python */
const packagesOf = (python) =>
  outputOf(python, ['-c', 'import sysconfig; print(sysconfig.get_path("platlib"))']) ?? '';

await main(async () => {
  const folder = mkdtempSync(join(tmpdir(), 'irlens-python-'));
  try {
    const tvm = tvmPython('0.27');
    const python = join(folder, 'venv', 'bin', 'python');
    run(tvm, ['-m', 'venv', join(folder, 'venv')]);
    const install = ['-m', 'pip', 'install', '--quiet', '--no-compile'];
    run(python, [...install, buildWheel(python), PYTEST]);
    // TVM is large, so it is borrowed from the cache.
    writeFileSync(join(packagesOf(python), 'tvm.pth'), packagesOf(tvm));
    const crashing = await ensureCached(`tvm-ffi-${CRASHING_FFI}`, (dir) =>
      run(python, [...install, '--no-deps', '--target', dir, `apache-tvm-ffi==${CRASHING_FFI}`]),
    );
    cpSync(join(root, 'tests', 'python'), join(folder, 'tests'), { recursive: true });
    run(python, ['-m', 'pytest', 'tests', ...process.argv.slice(2)], {
      cwd: folder,
      env: { ...process.env, IRLENS_CRASHING_FFI: crashing },
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
});
