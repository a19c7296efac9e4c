import { IrlensError } from '../../base/errors.js';
import { Path, type Step } from '../../base/path.js';
import type { Value } from '../../base/value.js';
import { isNode, stateOf } from '../../model/node.js';
import { type CorePath, pathFromCore } from '../../model/paths.js';
import { findTag, slotOf, slotsOf } from '../../model/slots.js';
import { isMapping } from '../../wasm/layout.js';
import { runtime } from '../../wasm/runtime.js';
import { structuralEqual } from '../compare/compare.js';
import { onPrintout, type PrintOptions } from './print.js';

/** The bits of `Spans.flags`. */
export const SpanFlag = { statement: 1, definition: 2, use: 4, note: 8 } as const;

/** One entry a span in each array, in pre-order. Span 0 is the whole text. */
export interface Spans {
  /** Offsets into the text, as `slice` takes them. */
  readonly begin: Int32Array;
  readonly end: Int32Array;
  /** The enclosing span; -1 for the first. */
  readonly parent: Int32Array;
  readonly flags: Int32Array;
  /** A number that the definition and the uses of one variable share; otherwise -1. */
  readonly variable: Int32Array;
}

/** The stretch of printed text that a path leads to. */
export interface SpanPlace {
  readonly span: number;
  readonly begin: number;
  readonly end: number;
  /** False when the path goes on into something that the text does not show. */
  readonly shown: boolean;
}

const COLUMN_COUNT = 5;

/** The position that `step` names in `source`, and what is there; undefined if it names none. */
function follow(source: Value, { kind, key }: Step): [number, Value] | undefined {
  if (typeof source !== 'object' || source === null) return undefined;
  if (isNode(source)) {
    const field = stateOf(source).type.fields.findIndex(({ name }) => name === key);
    return kind === 'attr' && field >= 0 ? [field, slotOf(source, field)] : undefined;
  }
  const tag = findTag(source);
  if (tag === undefined || kind !== (isMapping(tag) ? 'mapItem' : 'arrayItem')) return undefined;
  const slots = slotsOf(source);
  if (kind === 'arrayItem') {
    return typeof key === 'number' && key in slots ? [key, slots[key]] : undefined;
  }
  const keys = slots.filter((_, slot) => slot % 2 === 0);
  let entry = keys.indexOf(key);
  if (entry < 0 && !isNode(key)) entry = keys.findIndex((other) => structuralEqual(other, key));
  return entry < 0 ? undefined : [entry, slots[2 * entry + 1]];
}

/** Printed text that knows which value each part shows. Paths start at the value printed. */
export class MappedScript {
  readonly text: string;
  readonly spans: Spans;
  readonly #root: Value;
  readonly #options: PrintOptions;

  /** @internal */
  constructor(root: Value, options: PrintOptions = {}) {
    this.#root = root;
    this.#options = { ...options };
    const rt = runtime();
    const count = onPrintout(root, options, (request) => rt.core.printMapped(...request));
    const textStart = COLUMN_COUNT * count * Int32Array.BYTES_PER_ELEMENT;
    const [columns, text] = rt.takeOutput(
      (bytes) =>
        [
          new Int32Array(bytes.slice(0, textStart).buffer),
          rt.text(bytes.subarray(textStart)),
        ] as const,
    );
    const [begin, end, parent, flags, variable] = Array.from({ length: COLUMN_COUNT }, (_, i) =>
      columns.subarray(i * count, (i + 1) * count),
    );
    this.text = text;
    this.spans = { begin, end, parent, flags, variable };
  }

  /** The innermost span around the character at `offset`. */
  spanAt(offset: number): number {
    const { begin, end, parent } = this.spans;
    let [span, past] = [0, begin.length];
    while (past - span > 1) {
      const middle = (span + past) >>> 1;
      if (begin[middle] <= offset) span = middle;
      else past = middle;
    }
    while (span > 0 && end[span] <= offset) span = parent[span];
    return span;
  }

  /** The path to what a span shows. No path enters a map's key, so there it ends at the map. */
  pathOf(span: number): Path {
    if (!Number.isInteger(span) || span < 0 || span >= this.spans.begin.length) {
      throw new IrlensError('bad-argument', `there is no span ${String(span)}`);
    }
    const json = onPrintout(this.#root, this.#options, (request) =>
      runtime().core.pathOfSpan(...request, span),
    );
    return pathFromCore(this.#root, JSON.parse(json) as CorePath);
  }

  pathAt(offset: number): Path {
    return this.pathOf(this.spanAt(offset));
  }

  /** The node, or other value, that a span shows. */
  nodeOf(span: number): Value {
    return this.pathOf(span).value;
  }

  /** The innermost span on a path; null if the path is outside the one function printed. */
  spanOf({ steps }: { readonly steps: readonly Step[] }): SpanPlace | null {
    const positions: number[] = [];
    let value = this.#root;
    for (const step of steps) {
      const next = follow(value, step);
      if (next === undefined) break;
      positions.push(next[0]);
      value = next[1];
    }
    const found = onPrintout(this.#root, this.#options, (request, encoder) =>
      runtime().core.spanOfPath(...request, encoder.encode(positions)),
    );
    if (found < 0) return null;
    const span = found >> 1;
    const shown = found % 2 === 1 && positions.length === steps.length;
    return { span, begin: this.spans.begin[span], end: this.spans.end[span], shown };
  }
}

/** What `print` gives, with a map between the text and the value. */
export function printMapped(value: Value, options?: PrintOptions): MappedScript {
  return new MappedScript(value, options ?? {});
}
