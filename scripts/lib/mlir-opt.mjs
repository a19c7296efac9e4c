// Finds the real mlir-opt, which the oracle test and the benchmark hold irlens to.
import { readdirSync } from 'node:fs';
import { ScriptError } from './process.mjs';

/** `MLIR_OPT`, or else the newest that Debian's `mlir-NN-tools` have installed. */
export function mlirOpt() {
  if (process.env.MLIR_OPT) return process.env.MLIR_OPT;
  const [newest] = readdirSync('/usr/bin')
    .filter((name) => /^mlir-opt-\d+$/.test(name))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  if (newest === undefined) {
    throw new ScriptError('no mlir-opt: install mlir-22-tools, or set MLIR_OPT to its path');
  }
  return `/usr/bin/${newest}`;
}
