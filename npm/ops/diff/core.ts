// A diff as the core reports it; see bindings/diff.cc.
import type { Value } from '../../base/value.js';
import { withEncoder } from '../../codec/encoder.js';
import { type CompareOptions, encodeOptions, pairingFreeVars } from '../../codec/options.js';
import type { Lease } from '../../wasm/arena.js';
import { runtime } from '../../wasm/runtime.js';
import type { Sites } from './site.js';

/** Numbers in the two tables of places. */
export interface CorePlaces {
  lhs?: number;
  rhs?: number;
}

interface CoreConsequence extends CorePlaces {
  kind: number;
  reason: string;
}

export interface CoreChange extends CorePlaces {
  hidden: boolean;
  label?: string;
  sites?: Sites;
  explicitSites?: Sites;
  kind: number;
  reason: string;
  function?: number;
  consequences: CoreConsequence[];
}

export interface CoreFunctionPair {
  lhsName?: string;
  rhsName?: string;
  /** Its entry in each module's map of functions. */
  lhsEntry?: number;
  rhsEntry?: number;
}

/** The text of two functions. A side that lacks the function has none. */
export interface CoreTexts {
  lhs?: string;
  rhs?: string;
  firstLines: [lhs: number, rhs: number];
}

export interface CoreDiff {
  /** Those in which the changes were located. */
  texts: (CoreTexts & { function?: number; explicit: boolean })[];
  changes: CoreChange[];
  functions: CoreFunctionPair[];
  coarse: (CorePlaces & { function?: number })[];
  /** The parent, step kind and position of each place after the root. */
  lhsPlaces: number[];
  rhsPlaces: number[];
}

/** How much of the text to work out; see src/report/locate_changes.h. */
export const Detail = { none: 0, onlyHidden: 1, sites: 2 } as const;

/** The diff that the core still holds. Its addresses are good for as long as `lease` is live. */
let lastDiff: { serial: number; lease: Lease } | undefined;
let diffCount = 0;

export function coreDiff(
  a: Value,
  b: Value,
  options: CompareOptions | undefined,
  detail: (typeof Detail)[keyof typeof Detail],
): CoreDiff & { serial: number } {
  return withEncoder([a, b], (encoder) => {
    // An edit in a shared container is one change, however small the container.
    encoder.keepsAllSharing = true;
    const [lhs, rhs] = [encoder.encode(a), encoder.encode(b)];
    const [flags, ignoreAttrs] = encodeOptions(encoder, pairingFreeVars(options));
    const rt = runtime();
    lastDiff = undefined;
    const found = rt.json<CoreDiff>(rt.core.diff(lhs, rhs, flags, ignoreAttrs, detail));
    lastDiff = { serial: ++diffCount, lease: encoder.arena.lease };
    return { ...found, serial: diffCount };
  });
}

/**
 * Which changes are hidden, for a diff of two unchanging nodes that was made with `Detail.none`.
 * Undefined once the core has forgotten it, for a later diff or to free memory.
 */
export function hiddenChangesOf(a: Value, b: Value, serial: number): boolean[] | undefined {
  return withEncoder([a, b], () => {
    if (lastDiff?.serial !== serial || !lastDiff.lease.live) return undefined;
    return runtime().json<boolean[]>(runtime().core.hiddenInLastDiff());
  });
}
