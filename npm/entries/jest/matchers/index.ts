import { toBeStructurallyEqual } from './to-be-structurally-equal.js';
import { toHaveRecursionGroups } from './to-have-recursion-groups.js';

/** For `expect.extend`. The runners' types are derived from this list. */
export const matchers = { toBeStructurallyEqual, toHaveRecursionGroups };
