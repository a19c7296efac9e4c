import { toBeStructurallyEqual } from './to-be-structurally-equal.js';

/** For `expect.extend`. The runners' types are derived from this list. */
export const matchers = { toBeStructurallyEqual };
