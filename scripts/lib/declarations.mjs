// Writes one declaration file for each entry point, holding only what that entry exposes.
import { writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { ENTRIES } from './entries.mjs';
import { buildDir, distDir, nodeBinDir } from './paths.mjs';
import { run, ScriptError } from './process.mjs';

export async function writeDeclarations() {
  run(join(nodeBinDir, 'tsc'), ['--project', 'tsconfig.build.json']);
  for (const { name, source, kind } of ENTRIES) {
    if (kind === 'bin') continue;
    const text = await publicDeclarations(source);
    if (kind === 'node') {
      writeFileSync(join(distDir, `${name}.d.cts`), text);
      // An addition to another package reaches only the types that its own module format sees.
      const addsToPackages = text.includes('declare module ');
      const forImport = addsToPackages ? text : `export * from './${name}.cjs';\n`;
      writeFileSync(join(distDir, `${name}.d.mts`), forImport);
    } else {
      writeFileSync(join(distDir, `${name}.d.mts`), text);
    }
  }
}

/** @param {string} source */
async function publicDeclarations(source) {
  const bundle = await rollup({
    input: join(buildDir, 'types', source.replace(/\.ts$/, '.d.ts')),
    external: (id) => !id.startsWith('.') && !isAbsolute(id),
    treeshake: { moduleSideEffects: false },
    plugins: [dts()],
    logLevel: 'silent',
  });
  const [{ code }] = (await bundle.generate({ format: 'es' })).output;
  const leak = code.split('\n').find((line) => /['"]#core['"]/.test(line));
  if (leak) {
    throw new ScriptError(
      `the public types of ${source} use the Wasm glue's: ${leak}\n` +
        'Mark the member that exposes them /** @internal */.',
    );
  }
  return code;
}
