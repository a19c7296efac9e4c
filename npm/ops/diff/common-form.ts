// Values that were read from TVMScript text, and values turned into such to be compared with them.
import { IrlensError } from '../../base/errors.js';
import type { Value } from '../../base/value.js';
import { withEncoder } from '../../codec/encoder.js';
import { type CoreRoot, takeRoot } from '../../codec/segment.js';
import { isNode, stateOf } from '../../model/node.js';
import { commonReleases, type Releases, SCRIPT_RELEASE } from '../../model/schema.js';
import { runtime } from '../../wasm/runtime.js';

function releasesOfValue(value: Value): Releases {
  if (isNode(value) && !stateOf(value).isVolatile) return stateOf(value).releases;
  return withEncoder([value], (encoder) => {
    encoder.encode(value);
    return encoder.releases;
  });
}

const isScript = (releases: Releases): boolean => releases?.[0].release === SCRIPT_RELEASE;

function asScript(value: Value): Value {
  const rt = runtime();
  return withEncoder([value], (encoder) => {
    const bits = encoder.encode(value);
    const start = encoder.arena.size;
    return takeRoot(encoder.arena, start, rt.json<CoreRoot>(rt.core.readPrinted(bits)));
  });
}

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
  if (shareARelease(left, right))
    return { lhs: a, rhs: b, approximate: isScript(left) || isScript(right) };
  return {
    lhs: isScript(left) ? a : asScript(a),
    rhs: isScript(right) ? b : asScript(b),
    approximate: true,
  };
}
