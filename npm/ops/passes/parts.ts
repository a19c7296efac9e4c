// A nested pass prints only the function that it ran on. This puts each such dump into the module
// as it last stood, so that the rest of the code sees whole modules.
import type { Value } from '../../base/value.js';
import { withEncoder } from '../../codec/encoder.js';
import { functions, withFunctionsFrom, withOnlyFunctions } from '../../codec/module.js';
import type { CompareOptions } from '../../codec/options.js';
import { isNode } from '../../model/node.js';
import { prunedTo, replacedAt, type Route, valueAt, withSlot } from '../../codec/routes.js';
import { runtime } from '../../wasm/runtime.js';
import type { Stage } from './stages.js';

export interface Assembled {
  readonly value: Value;
  /** Where the dump went, if it was only a part. All else is as it was in `previous`. */
  readonly part?: Route;
  readonly previous?: string;
  /** It is a part that no earlier dump shows. */
  readonly isNew?: boolean;
  /** No dump so far has shown the whole module. */
  readonly isIncomplete?: boolean;
}

/** See PartPlaces in src/family/family.h. */
interface Places {
  inDump: Route;
  inWhole: Route[];
  end: Route;
  inherited: number[];
}

function placesOf(whole: Value, dump: Value): Places | null {
  if (!isNode(whole) || !isNode(dump) || !dump.schema?.family.hasSource) return null;
  if (whole.schema !== dump.schema) return null;
  const rt = runtime();
  return withEncoder([whole, dump], (encoder) =>
    rt.json<Places | null>(rt.core.placesOfPart(encoder.encode(whole), encoder.encode(dump))),
  );
}

/** Takes the dumps of one run in order. It holds the latest of each part, and no others. */
class Assembly {
  #latest: Assembled | undefined;
  /** How often each pass has run on each part since the last whole dump. */
  readonly #runs = new Map<string, number>();

  /** `label` tells one pass from another. */
  add(dump: Value, label: string): Assembled {
    const latest = this.#latest;
    const places = placesOf(latest?.value ?? dump, dump);
    if (places === null) {
      this.#runs.clear();
      return (this.#latest = { value: dump });
    }
    // Of several alike, such as the copies of a kernel, a pass runs on each in turn.
    const runsOn = (route: Route) => this.#runs.get(`${label} ${route.join()}`) ?? 0;
    const known = places.inWhole.toSorted((a, b) => runsOn(a) - runsOn(b)).at(0);
    const route = known ?? places.end;
    this.#runs.set(`${label} ${route.join()}`, runsOn(route) + 1);
    if (!latest)
      return (this.#latest = { value: dump, part: route, isNew: true, isIncomplete: true });

    let part = valueAt(dump, places.inDump);
    for (const slot of known ? places.inherited : []) {
      part = withSlot(part, slot, valueAt(latest.value, [...route, slot]));
    }
    const value = replacedAt(latest.value, route, part);
    return (this.#latest = { ...latest, value, part: route, isNew: !known });
  }
}

/** The dumps of a run as whole modules, in any order of asking. Going forward reads each once. */
export class WholeModules {
  /** The files that turned out to hold only a part. */
  readonly parts = new Set<string>();
  readonly #stages: readonly Stage[];
  readonly #indexOf: ReadonlyMap<string, number>;
  readonly #isWhole: boolean[] = [];
  readonly #failed = new Set<number>();
  #assembly = new Assembly();
  #last: { index: number; assembled: Assembled } | undefined;

  constructor(
    stages: readonly Stage[],
    private readonly read: (file: string) => Value | Promise<Value>,
    /** The `parts` of the run's trace, which spare reading the dumps that are not needed. */
    parts?: readonly string[],
  ) {
    this.#stages = stages.filter(({ files }) => files.length === 1);
    this.#indexOf = new Map(this.#stages.map(({ files }, i) => [files[0], i]));
    const known = new Set(parts);
    if (parts) this.#isWhole = this.#stages.map(({ files }) => !known.has(files[0]));
  }

  async load(file: string): Promise<Assembled> {
    const index = this.#indexOf.get(file);
    if (index === undefined) return { value: await this.read(file) };
    if (this.#last?.index === index) return this.#last.assembled;
    const resumed = this.#last && this.#last.index < index ? this.#last.index + 1 : 0;
    let start = index;
    while (start > resumed && !this.#isWhole[start]) start--;
    if (start === 0 || start > resumed) [this.#assembly, this.#last] = [new Assembly(), undefined];
    for (let i = start; i < index; i++) {
      // One that cannot be read is reported when it is asked for itself.
      if (!this.#failed.has(i)) await this.#add(i).catch(() => this.#failed.add(i));
    }
    return this.#add(index);
  }

  async #add(index: number): Promise<Assembled> {
    const { files, pass, before } = this.#stages[index];
    const file = files[0];
    const previous = this.#last && this.#stages[this.#last.index].files[0];
    const assembled = {
      ...this.#assembly.add(await this.read(file), `${before} ${pass}`),
      previous,
    };
    this.#isWhole[index] = assembled.part === undefined;
    if (assembled.part) this.parts.add(file);
    this.#last = { index, assembled };
    return assembled;
  }
}

/** The arguments of the diff between two dumps of one run. It leaves out what cannot differ. */
export function comparedParts(
  base: Assembled & { file: string },
  dump: Assembled,
  given: CompareOptions,
): [Value, Value, CompareOptions] {
  // A part does not say which of the names that it mentions are private.
  const options = base.part || dump.part ? { ...given, ignorePrivateNames: false } : given;
  const { part } = dump;
  if (part && !dump.isNew && dump.previous === base.file) {
    return [prunedTo(base.value, [part]), prunedTo(dump.value, [part]), options];
  }
  if (!base.isIncomplete) return [base.value, dump.value, options];
  // What `base` lacks was not yet printed, and is no work of this pass.
  const known = functions(base.value);
  const now = withOnlyFunctions(dump.value, new Set(known.keys()));
  return [withFunctionsFrom(now, known), now, options];
}
