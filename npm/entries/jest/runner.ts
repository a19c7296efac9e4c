import { createRequire } from 'node:module';

interface Expect {
  extend(matchers: object): void;
  addSnapshotSerializer(serializer: object): void;
}

/** Where Vitest keeps its `expect`, with or without `globals`. */
const VITEST_EXPECT = Symbol.for('expect-global');

function asExpect(candidate: unknown): Expect | undefined {
  const usable = typeof (candidate as Partial<Expect>)?.addSnapshotSerializer === 'function';
  return usable ? (candidate as Expect) : undefined;
}

/** Jest answers for this module itself, even under `injectGlobals: false`. Elsewhere it throws. */
function jestExpect(): unknown {
  try {
    return (createRequire(__filename)('@jest/globals') as { expect: unknown }).expect;
  } catch {
    return undefined;
  }
}

/** The running test runner's `expect`; undefined outside one. */
export function findExpect(): Expect | undefined {
  const globals = globalThis as Record<PropertyKey, unknown>;
  return asExpect(globals[VITEST_EXPECT]) ?? asExpect(globals.expect) ?? asExpect(jestExpect());
}
