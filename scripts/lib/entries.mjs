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
  { name: 'node', source: 'npm/entries/node.ts', kind: 'node' },
  { name: 'web', source: 'npm/entries/web.ts', kind: 'web' },
  { name: 'jest', source: 'npm/entries/jest/index.ts', kind: 'node' },
  { name: 'nested', source: 'npm/entries/nested.ts', kind: 'node' },
  { name: 'nested-web', source: 'npm/entries/nested.ts', kind: 'web' },
  { name: 'cli', source: 'npm/cli/main.ts', kind: 'bin' },
];
