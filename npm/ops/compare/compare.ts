import { checkOptionNames } from '../../base/arguments.js';
import { badArgument } from '../../base/errors.js';
import { Path } from '../../base/path.js';
import type { Value } from '../../base/value.js';
import { withEncoder } from '../../codec/encoder.js';
import { COMPARE_OPTIONS, type CompareOptions, encodeOptions } from '../../codec/options.js';
import { type CorePath, pathFromCore } from '../../model/paths.js';
import { NO_SCHEMA } from '../../model/schema.js';
import type { Bits } from '../../wasm/layout.js';
import { runtime } from '../../wasm/runtime.js';

/** The first place where two values differ. */
export interface Mismatch {
  readonly lhs: Path;
  readonly rhs: Path;
  /** One line that names both values and their types. */
  readonly reason: string;
  /** The module function that holds the mismatch, by its left name. */
  readonly function: string | null;
}

/** The options of `structuralHash`. */
export interface HashOptions extends CompareOptions {
  /** The C++ library of the build whose hash is wanted: `libc++` on macOS. */
  stdlib?: 'libstdc++' | 'libc++';
}

function onOne<T>(
  value: Value,
  options: CompareOptions | undefined,
  call: (value: Bits, flags: number, ignoreAttrs: Bits) => T,
): T {
  return withEncoder([value], (encoder) =>
    runtime().settle(call(encoder.encode(value), ...encodeOptions(encoder, options))),
  );
}

function onTwo<T>(
  a: Value,
  b: Value,
  options: CompareOptions | undefined,
  call: (a: Bits, b: Bits, flags: number, ignoreAttrs: Bits) => T,
): T {
  return withEncoder([a, b], (encoder) =>
    runtime().settle(
      call(encoder.encode(a), encoder.encode(b), ...encodeOptions(encoder, options)),
    ),
  );
}

/** Whether two values are the same up to the renaming of the variables they define. */
export function structuralEqual(a: Value, b: Value, options?: CompareOptions): boolean {
  return onTwo(a, b, options, runtime().core.equal);
}

/** Equality of every field, with no renaming. Unlike the other functions, it accepts cycles. */
export function recursiveEqual(a: Value, b: Value): boolean {
  return withEncoder([a, b], (encoder) => {
    encoder.acceptsCycles = true;
    encoder.readsIgnoredFields = true;
    const rt = runtime();
    return rt.settle(rt.core.recursiveEqual(encoder.encode(a), encoder.encode(b)));
  });
}

/** TVM's 64-bit hash. It collides easily and changes between releases; see `fingerprint`. */
export function structuralHash(value: Value, options?: HashOptions): bigint {
  checkOptionNames(options ?? {}, [...COMPARE_OPTIONS, 'stdlib']);
  const { stdlib = 'libstdc++', ...compareOptions } = options ?? {};
  if (!['libstdc++', 'libc++'].includes(stdlib)) {
    throw badArgument('stdlib', '"libstdc++" or "libc++"', stdlib);
  }
  const rt = runtime();
  return withEncoder([value], (encoder) => {
    const bits = encoder.encode(value);
    const schema = encoder.releases?.[0].id ?? NO_SCHEMA;
    const [flags, ignored] = encodeOptions(encoder, compareOptions);
    const hash = rt.settle(rt.core.hash(bits, flags, ignored, schema, stdlib === 'libc++'));
    return BigInt.asUintN(64, hash);
  });
}

/** TVM's hash by today's rules, which a value of any release has. */
export function hashByTodaysRules(value: Value): bigint {
  return onOne(value, undefined, (bits, flags, ignored) =>
    runtime().core.hash(bits, flags, ignored, NO_SCHEMA, false),
  );
}

/** 32 hex digits on which equal values agree, on every machine and in every later irlens. */
export function fingerprint(value: Value, options?: CompareOptions): string {
  return onOne(value, options, runtime().core.fingerprint);
}

/** Where the comparison first fails, with the paths that TVM gives; null for equal values. */
export function firstMismatch(a: Value, b: Value, options?: CompareOptions): Mismatch | null {
  const found = JSON.parse(onTwo(a, b, options, runtime().core.firstMismatch)) as {
    lhs: CorePath;
    rhs: CorePath;
    reason: string;
    function?: string;
  } | null;
  if (found === null) return null;
  const lastKey = (root: Value, path: CorePath) => (): Value =>
    pathFromCore(root, path).steps.at(-1)?.key;
  return {
    lhs: pathFromCore(a, found.lhs, lastKey(b, found.rhs)),
    rhs: pathFromCore(b, found.rhs, lastKey(a, found.lhs)),
    reason: found.reason,
    function: found.function ?? null,
  };
}
