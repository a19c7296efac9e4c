import { IrlensError } from '../../base/errors.js';
import type { Value } from '../../base/value.js';
import { withEncoder } from '../../codec/encoder.js';
import { type CoreRoot, takeRoot } from '../../codec/segment.js';
import { functions, isModule } from '../../codec/module.js';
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

/** What the core makes of `value`, given the other side. If it says null, `value` stays. */
function remade(value: Value, other: Value, make: (value: number, other: number) => string): Value {
  return withEncoder([value, other], (encoder) => {
    const bits = [value, other].map((each) => {
      // The two need not be of one release.
      encoder.releases = null;
      return encoder.encode(each);
    });
    const start = encoder.arena.size;
    const found = runtime().json<CoreRoot | null>(make(bits[0], bits[1]));
    return found ? takeRoot(encoder.arena, start, found) : value;
  });
}

/** The function of `module` that has the name of `lone`, or else the module. */
function namesake(module: Value, lone: Value): Value {
  if (!isModule(module) || !isNode(lone) || isModule(lone)) return module;
  const rt = runtime();
  const name = withEncoder([lone], (encoder) =>
    rt.json<string>(rt.core.functionName(encoder.encode(lone))),
  );
  return (name === '' ? undefined : (functions(module).get(name) as Value)) ?? module;
}

function leftOutOf(lhs: Value, rhs: Value): string[] {
  const rt = runtime();
  return withEncoder([lhs, rhs], (encoder) =>
    rt.json<string[]>(rt.core.notCompared(encoder.encode(lhs), encoder.encode(rhs))),
  );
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
  /** They leave some of the two values out, as TVMScript does. */
  readonly approximate: boolean;
  /** What they leave out, as phrases such as `'the contents of 3 metadata values'`. */
  readonly notCompared: readonly string[];
}

/**
 * Two values in a form in which they can be compared: as they are, or, if they come from two
 * releases or only one is text, each as its TVMScript would be read. Against a lone function, a
 * module stands for its function of that name.
 */
export function commonForm(a: Value, b: Value): CommonForm {
  const [left, right] = [releasesOfValue(a), releasesOfValue(b)];
  const [lhsSchema, rhsSchema] = [left?.[0].id ?? NO_SCHEMA, right?.[0].id ?? NO_SCHEMA];
  const rt = runtime();
  const choice = rt.settle(rt.core.chooseForm(lhsSchema, rhsSchema, shareARelease(left, right)));
  const convert = (value: Value, schema: number, other: Value): Value =>
    remade(value, other, (bits, otherBits) => rt.core.commonForm(bits, schema, otherBits));
  const wholes = [
    choice & Choice.convertsLeft ? convert(a, lhsSchema, b) : a,
    choice & Choice.convertsRight ? convert(b, rhsSchema, a) : b,
  ];
  const parts = wholes.map((whole, side) => namesake(whole, wholes[1 - side]));
  const isText = (choice & Choice.approximate) !== 0;
  const [lhs, rhs] = parts.map((part, side) =>
    isText
      ? remade(part, parts[1 - side], (bits, other) => rt.core.alignedWith(bits, other))
      : part,
  );
  const narrowed = wholes.find((whole, side) => whole !== parts[side]);
  const isExact = (side: Value) => !isNode(side) || !side.schema?.family.hasSource;
  // Other text is exact unless its family says what these two leave out.
  const leftOut = isText || isExact(lhs) ? undefined : leftOutOf(lhs, rhs);
  let notCompared: string[] | undefined;
  return {
    lhs,
    rhs,
    approximate: isText || narrowed !== undefined || Boolean(leftOut?.length),
    // Few callers want it, and it takes a walk of both sides.
    get notCompared() {
      return (notCompared ??= [
        ...(narrowed === undefined ? [] : ['the rest of the module']),
        ...(isText ? leftOutOf(lhs, rhs) : (leftOut ?? [])),
      ]);
    },
  };
}
