// Pinned packages from conda-forge, each set in a prefix of its own.
import { ensureCached, isCached } from './cache.mjs';
import { run, which } from './process.mjs';

function findInstaller() {
  // Shell integration makes these functions rather than programs, and names the program here.
  const fromShell = process.env.MAMBA_EXE || process.env.CONDA_EXE;
  return which('micromamba') ?? which('mamba') ?? which('conda') ?? fromShell;
}

/**
 * @param {string[]} specs such as `ninja=1.13.2`
 * @returns {Promise<string | undefined>} their prefix, unless there is nothing to install them with
 */
export async function condaPrefix(...specs) {
  const name = specs.join('_').replaceAll('=', '-');
  const installer = findInstaller() ?? '';
  if (!installer && !isCached(name)) return undefined;
  return ensureCached(name, (prefix) => {
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    run(installer, ['create', '--yes', '--prefix', prefix, ...channel, ...specs]);
  });
}
