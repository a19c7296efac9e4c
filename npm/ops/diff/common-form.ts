import { IrlensError } from '../../base/errors.js';
import type { Value } from '../../base/value.js';
import { withEncoder } from '../../codec/encoder.js';
import { type CoreRoot, takeRoot } from '../../codec/segment.js';
import { isNode, stateOf } from '../../model/node.js';
import { commonReleases, NO_SCHEMA, type Releases } from '../../model/schema.js';
import { runtime } from '../../wasm/runtime.js';

function releasesOfValue(value: Value): Releases {
  if (isNode(value) && !stateOf(value).isVolatile) return stateOf(value).releases;
  return withEncoder([value], (encoder) => {
    encoder.encode(value);
    return encoder.releases;
  });
}

function converted(value: Value, schema: number): Value {
  const rt = runtime();
  return withEncoder([value], (encoder) => {
    const bits = encoder.encode(value);
    const start = encoder.arena.size;
    return takeRoot(encoder.arena, start, rt.json<CoreRoot>(rt.core.commonForm(bits, schema)));
  });
}

/** The bits of the core's answer; see bindings/formats.cc. */
const Choice = { convertsLeft: 1, convertsRight: 2, approximate: 4 } as const;

function shareARelease(a: Releases, b: Releases): boolean {
  try {
    commonReleases(a, b);
    return true;
  } catch (error) {
    if (error instanceof IrlensError && error.code === 'schema-mismatch') return false;
    throw error;
  }
}

/** Two values in a form in which they can be compared. */
export interface CommonForm {
  readonly lhs: Value;
  readonly rhs: Value;
  /** They are TVMScript, which leaves some of the IR out. */
  readonly approximate: boolean;
}

/**
 * Two values in a form in which they can be compared: as they are, or, if they come from two
 * releases or only one is text, each as its TVMScript would be read.
 */
export function commonForm(a: Value, b: Value): CommonForm {
  const [left, right] = [releasesOfValue(a), releasesOfValue(b)];
  const [lhsSchema, rhsSchema] = [left?.[0].id ?? NO_SCHEMA, right?.[0].id ?? NO_SCHEMA];
  const rt = runtime();
  const choice = rt.settle(rt.core.chooseForm(lhsSchema, rhsSchema, shareARelease(left, right)));
  return {
    lhs: choice & Choice.convertsLeft ? converted(a, lhsSchema) : a,
    rhs: choice & Choice.convertsRight ? converted(b, rhsSchema) : b,
    approximate: (choice & Choice.approximate) !== 0,
  };
}
