// The package's entry points. A new one also needs its line in the `exports` of package.json.

/**
 * @typedef {object} Entry
 * @property {string} name the outputs are dist/NAME.*
 * @property {string} source
 * @property {'node' | 'web' | 'bin'} kind
 *   `node` is NAME.cjs with a NAME.mjs that re-exports it, so both share one instance;
 *   `web` is NAME.mjs for browsers and bundlers; `bin` is an executable NAME.cjs without types.
 */

/** @type {Entry[]} */
export const ENTRIES = [
  { name: 'node', source: 'npm/node.ts', kind: 'node' },
  { name: 'web', source: 'npm/web.ts', kind: 'web' },
  { name: 'jest', source: 'npm/jest/index.ts', kind: 'node' },
  { name: 'nested', source: 'npm/nested/index.ts', kind: 'node' },
  { name: 'nested-web', source: 'npm/nested/index.ts', kind: 'web' },
  { name: 'cli', source: 'npm/cli/main.ts', kind: 'bin' },
];
