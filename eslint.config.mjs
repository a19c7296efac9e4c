import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['build', 'dist', 'coverage']),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  {
    // The rules that need types apply to the source only.
    files: ['npm/**/*.ts', 'web/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
  },
  {
    // These hold functions that run in the page.
    files: ['tests/web/**', 'bench/sections/explorer.mjs'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['tests/**', 'examples/**/*.test.ts'],
    languageOptions: { globals: globals.jest },
    rules: {
      // Tests pass wrong values on purpose, and load the package both ways.
      '@typescript-eslint/no-explicit-any': 'off',
      '@typescript-eslint/no-require-imports': 'off',
    },
  },
);
