// Builds the package into dist/. `--no-types` skips the type check and the declarations.
import { parseArgs } from 'node:util';
import { buildPackage } from './lib/package.mjs';
import { main } from './lib/process.mjs';

const { values } = parseArgs({ options: { 'no-types': { type: 'boolean' } } });

await main(() => buildPackage({ types: !values['no-types'] }));
