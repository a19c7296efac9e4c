// Adds the matchers to each runner's types. In a declaration file, TypeScript passes over the
// additions to a module that is not installed.
/* eslint-disable @typescript-eslint/no-empty-object-type, @typescript-eslint/no-namespace */

import type { matchers } from './matchers/index.js';

type Arguments<M> = M extends (received: never, ...rest: infer A) => unknown ? A : never;
type Table = typeof matchers;

/** The matchers as tests call them, returning `R`. */
export type IrlensMatchers<R> = { [Name in keyof Table]: (...rest: Arguments<Table[Name]>) => R };

// @types/jest, which the assertions of Vitest 3 also extend
declare global {
  namespace jest {
    interface Matchers<R> extends IrlensMatchers<R> {}
    interface Expect extends IrlensMatchers<unknown> {}
    interface InverseAsymmetricMatchers extends IrlensMatchers<unknown> {}
  }
}

// @jest/globals
// @ts-expect-error The library is compiled without this module.
declare module 'expect' {
  interface Matchers<R> extends IrlensMatchers<R> {}
  interface AsymmetricMatchers extends IrlensMatchers<unknown> {}
}

// Vitest 5. The type parameters of Assertion differ between releases, and may be left out.
// @ts-expect-error The library is compiled without this module.
declare module 'vitest' {
  interface Assertion extends IrlensMatchers<void> {}
  interface AsymmetricMatchersContaining extends IrlensMatchers<unknown> {}
}

// @ts-expect-error The library is compiled without this module.
declare module '@vitest/expect' {
  interface AsymmetricMatchersContaining extends IrlensMatchers<unknown> {}
}
