// The tests import 'irlens', which Node's self-reference resolves to the built package in dist/.
export default {
  roots: ['<rootDir>/tests/js', '<rootDir>/examples'],
  testMatch: ['**/*.test.ts'],
  transform: { '\\.ts$': '<rootDir>/scripts/jest-transform.mjs' },
  // TypeScript spells a relative import of x.ts as x.js.
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  testTimeout: 60_000,
};
