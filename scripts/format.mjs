// Formats the given files and folders, or the whole project.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { FORMATTERS, runFormatter } from './lib/formatters.mjs';
import { ensureNodeModules } from './lib/node-modules.mjs';
import { main, ScriptError } from './lib/process.mjs';

await main(async () => {
  // npm runs scripts in the project's root, and notes where it was started.
  const paths = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? '.', path));
  const missing = paths.find((path) => !existsSync(path));
  if (missing) throw new ScriptError(`${missing}: no such file or folder`);

  ensureNodeModules();
  for (const formatter of Object.values(FORMATTERS)) await runFormatter(formatter, 'write', paths);
});
