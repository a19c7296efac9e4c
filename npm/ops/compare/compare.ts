import { withEncoder } from '../../codec/encoder.js';
import type { Bits } from '../../wasm/layout.js';
import { runtime } from '../../wasm/runtime.js';
import { type MismatchExcerpts, mismatchExcerpts } from '../../render/mismatch.js';
import { badArgument, IrlensError } from '../../base/errors.js';
import {
  checkOptionNames,
  COMPARE_OPTIONS,
  type CompareOptions,
  encodeOptions,
} from '../../codec/options.js';
import { type CorePath, Path } from '../../model/path.js';
import { SCRIPT_RELEASE } from '../../model/schema.js';
import { isNode } from '../../model/node.js';
import { quote } from '../../model/summary.js';
import type { Value } from '../../model/value.js';

export interface Mismatch {
  readonly lhs: Path;
  readonly rhs: Path;
  /** One line that names both values and their types. */
  readonly reason: string;
  /** The module function that holds the mismatch, by its left name. */
  readonly function: string | null;
}

export interface HashOptions extends CompareOptions {
  /** The C++ library of the build whose hash is wanted: `libc++` on macOS. */
  stdlib?: 'libstdc++' | 'libc++';
}

const TODAYS_RULES = -1;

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
    const rt = runtime();
    return rt.settle(rt.core.recursiveEqual(encoder.encode(a), encoder.encode(b)));
  });
}

/** TVM's 64-bit hash. It collides easily and changes between releases; see `fingerprint`. */
export function structuralHash(value: Value, options?: HashOptions): bigint {
  if (isNode(value) && value.schema?.release === SCRIPT_RELEASE) {
    throw new IrlensError(
      'unknown-hash',
      "TVM's hash needs a JSON dump; text has only a fingerprint",
    );
  }
  checkOptionNames(options ?? {}, [...COMPARE_OPTIONS, 'stdlib']);
  const { stdlib = 'libstdc++', ...compareOptions } = options ?? {};
  if (!['libstdc++', 'libc++'].includes(stdlib)) {
    throw badArgument('stdlib', '"libstdc++" or "libc++"', stdlib);
  }
  const rt = runtime();
  return withEncoder([value], (encoder) => {
    const bits = encoder.encode(value);
    const schema = encoder.releases?.[0].id ?? TODAYS_RULES;
    const [flags, ignored] = encodeOptions(encoder, compareOptions);
    const hash = rt.settle(rt.core.hash(bits, flags, ignored, schema, stdlib === 'libc++'));
    return BigInt.asUintN(64, hash);
  });
}

/** TVM's hash by today's rules, which a value of any release has. */
export function hashByTodaysRules(value: Value): bigint {
  return onOne(value, undefined, (bits, flags, ignored) =>
    runtime().core.hash(bits, flags, ignored, TODAYS_RULES, false),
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
    Path.fromCore(root, path).steps.at(-1)?.key;
  return {
    lhs: Path.fromCore(a, found.lhs, lastKey(b, found.rhs)),
    rhs: Path.fromCore(b, found.rhs, lastKey(a, found.lhs)),
    reason: found.reason,
    function: found.function ?? null,
  };
}

function labelledExcerpts({ lhs, rhs, hidden }: MismatchExcerpts): string[] {
  const labelled = (label: string, text: string): string =>
    `  ${label}${text.replaceAll('\n', `\n  ${' '.repeat(label.length)}`)}`;
  const note = hidden ? ['  TVMScript does not show this difference'] : [];
  return [...note, labelled('left:  ', lhs), labelled('right: ', rhs)];
}

/** Throws an IrlensError with the code `not-equal`, saying where and why, unless they are equal. */
export function assertStructuralEqual(a: Value, b: Value, options?: CompareOptions): void {
  const mismatch = firstMismatch(a, b, options);
  if (mismatch === null) return;
  const [left, right] = [mismatch.lhs.toShortString(), mismatch.rhs.toShortString()];
  const lines = [`not structurally equal: ${mismatch.reason}`];
  if (mismatch.function !== null) lines.push(`  in function ${quote(mismatch.function)}`);
  lines.push(
    ...(left === right ? [`  at ${left}`] : [`  left at  ${left}`, `  right at ${right}`]),
  );
  const excerpts = mismatchExcerpts(a, b, options);
  if (excerpts !== null) lines.push(...labelledExcerpts(excerpts));
  throw new IrlensError('not-equal', lines.join('\n'), { path: mismatch.lhs });
}
