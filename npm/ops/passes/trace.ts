// Compares each dump of a compilation with the one before it.
import { checkOptionNames } from '../../base/arguments.js';
import type { Value } from '../../base/value.js';
import { COMPARE_OPTIONS, type CompareOptions } from '../../codec/options.js';
import { diffView } from '../diff/view.js';
import { type Finding, findingsIn, Histories } from './histories.js';
import { depthOf } from './nesting.js';
import { Omissions } from './omissions.js';
import { comparedParts } from './parts.js';
import { judgeInnerWork } from './retraction.js';
import { type Dump, overlap, Run } from './run.js';
import type { Stage } from './stages.js';
import type { PassRewrite, PassStep, PassTrace } from './types.js';

/** The options of `tracePasses`: how dumps are compared, and a progress callback. */
export interface TraceOptions extends CompareOptions {
  /** Called before each stage is read. */
  onProgress?: (progress: { file: string; done: number; total: number }) => void;
}

interface Comparison extends Pick<PassStep, 'base' | 'approximate'> {
  changes: Finding[];
  rewrites: readonly PassRewrite[];
}

type Step = Omit<PassStep, 'changes' | 'rewrites' | 'discarded'> &
  Comparison & { discarded: boolean };

/** A dump that a later one may go back to. It is read again then, so that few are held. */
interface Checkpoint extends Pick<Dump, 'file' | 'names'> {
  /** How many steps there were when it was the latest. */
  readonly steps: number;
}

/** A pass that is running others. */
interface Frame {
  readonly input: Checkpoint;
  /** What the latest pass directly inside it was given. */
  innerInput?: Checkpoint;
}

/** The compilation of a constant turns aside in its own right, to split host from device. */
const MOST_PARKED = 2;

class Tracer {
  readonly steps: Step[] = [];
  readonly omissions = new Omissions();
  readonly initialNames = new Set<string>();
  #last: Dump | undefined;
  #lastDepth = 0;
  /** Outermost first. */
  readonly #frames: Frame[] = [];
  /**
   * A compiler may turn to another module and back, as TVM does to fold a constant. These are the
   * modules it left, latest first. If `seemsRemoved`, the next step seemed to remove all functions.
   */
  #parked: (Checkpoint & { seemsRemoved: boolean })[] = [];

  constructor(
    readonly run: Run,
    readonly options: CompareOptions,
  ) {}

  async visit(index: number): Promise<void> {
    const { run } = this;
    const stage = run.stages[index];
    const afterGap = run.isInGap && this.#last !== undefined;
    const add = (file: string, found: Comparison) => {
      const { pass, before } = found.changes.length > 0 ? run.authorOf(index) : stage;
      // A pass's input is usually the last one's output over again.
      if (before && found.base !== null && found.changes.length === 0 && !run.isLog) return;
      const depth = depthOf(stage) - Number(before !== stage.before);
      this.steps.push({
        pass,
        file,
        before,
        depth,
        afterGap,
        failed: stage.failed ?? false,
        discarded: false,
        ...found,
      });
    };
    if (stage.files.length === 0 && this.#last) {
      add(this.#last.file, {
        base: this.#last.file,
        approximate: false,
        changes: [],
        rewrites: [],
      });
    }
    await run.take(stage, async (dump) => {
      add(dump.file, await this.#compareWithBase(stage, dump));
      this.#frames.length = Math.min(this.#frames.length, depthOf(stage));
      this.#last = dump;
      this.#lastDepth = depthOf(stage);
    });
  }

  async #compareWithBase(stage: Stage, dump: Dump): Promise<Comparison> {
    const last = this.#last;
    if (last === undefined || dump.isNew || last.isIncomplete) {
      for (const name of dump.names) if (!last?.names.has(name)) this.initialNames.add(name);
    }
    if (last === undefined || dump.isNew) {
      return { base: null, approximate: false, changes: [], rewrites: [] };
    }
    const here = { file: last.file, names: last.names, steps: this.steps.length };
    const frame = this.#enterFrames(stage, here);
    const found = this.#compare(last, dump);
    if (found.changes.length === 0) return found;
    for (const start of new Set([frame?.input, frame?.innerInput])) {
      const direct = start && (await this.#retract(start, last, dump, found));
      if (direct) return direct;
    }
    return overlap(last, dump) ? found : this.#turn(here, dump, found);
  }

  #compare(base: Dump, dump: Dump): Comparison {
    const view = diffView(...comparedParts(base, dump, this.options));
    this.omissions.add(view.diff.notCompared);
    return {
      base: base.file,
      approximate: view.diff.approximate,
      changes: findingsIn(view.functions),
      rewrites: view.rewrites.map(({ kind, summary, places }) => ({
        kind,
        summary,
        functions: [...new Set(places.map((place) => place.function))],
      })),
    };
  }

  /** Notes the passes that have begun since `here`, and returns the one whose own work is next. */
  #enterFrames(stage: Stage, here: Checkpoint): Frame | undefined {
    const depth = depthOf(stage);
    while (this.#frames.length < depth) this.#frames.push({ input: here });
    const owner = stage.before ? depth - 1 : depth;
    for (let i = Math.max(this.#lastDepth - 1, 0); i < owner; i++)
      this.#frames[i].innerInput = here;
    return owner < 0 ? undefined : this.#frames.at(owner);
  }

  /**
   * Takes back the changes since `start` that `dump` does not have. If that is all of them, it
   * returns the comparison with `start`; otherwise it takes them out of `found` too.
   */
  async #retract(start: Checkpoint, last: Dump, dump: Dump, found: Comparison) {
    const inner = this.steps.slice(start.steps).filter(({ changes }) => changes.length > 0);
    if (inner.length === 0 || (start.names.size > 0 && !overlap(start, dump))) return undefined;
    const direct = this.#compare(await this.run.load(start.file), dump);
    const made = inner.flatMap(({ changes }) => changes);
    const verdict = judgeInnerWork(made, found.changes, direct.changes);
    const isAll = verdict.isAllDiscarded || (start.names.size > 0 && !overlap(last, dump));
    for (const step of [...inner, found]) {
      step.changes = isAll ? [] : step.changes.filter((change) => !verdict.isRestored(change));
      const names = new Set(step.changes.map(({ lhsName, rhsName }) => lhsName ?? rhsName));
      step.rewrites = step.rewrites.filter(({ functions }) => functions.some((f) => names.has(f)));
    }
    for (const step of inner) step.discarded = step.changes.length === 0;
    if (isAll) this.#parked = this.#parked.filter(({ steps }) => steps < start.steps);
    return isAll ? direct : undefined;
  }

  /** `dump` shares no function with the one before it. */
  async #turn(here: Checkpoint, dump: Dump, found: Comparison): Promise<Comparison> {
    const resumed = this.#parked.find((left) => overlap(left, dump));
    const result = resumed ? this.#compare(await this.run.load(resumed.file), dump) : found;
    if (resumed?.seemsRemoved) this.#keepOnlyAdditions(this.steps[resumed.steps]);
    this.#parked = this.#parked.filter((left) => left !== resumed);
    const seemsRemoved = !resumed && found.changes.some(({ kind }) => kind === 'removed');
    if ((resumed || seemsRemoved) && here.names.size > 0) {
      this.#parked = [{ ...here, seemsRemoved }, ...this.#parked].slice(0, MOST_PARKED);
    }
    return result;
  }

  #keepOnlyAdditions(step: Step): void {
    step.changes = step.changes
      .filter(({ kind }) => kind === 'added' || kind === 'renamed')
      .map(({ rhsName }) => ({ kind: 'added', lhsName: null, rhsName, edits: 1 }));
    step.rewrites = [];
  }
}

/**
 * Which passes changed which functions. `files` are the names in a folder, in any order, or the
 * stages of a log, in order. `read` loads one file. At most three dumps are held at once.
 */
export async function tracePasses(
  files: readonly string[] | readonly Stage[],
  read: (file: string) => Value | Promise<Value>,
  options: TraceOptions = {},
): Promise<PassTrace> {
  checkOptionNames(options, [...COMPARE_OPTIONS, 'onProgress']);
  const { onProgress, ...compareOptions } = options;
  // A bad option is the caller's fault, and must not be blamed on each file.
  diffView(null, null, compareOptions);
  const run = await Run.open(files, read);
  const tracer = new Tracer(run, compareOptions);
  for (const [done, { files: forms }] of run.stages.entries()) {
    if (forms.length > 0) onProgress?.({ file: forms[0], done, total: run.stages.length });
    await tracer.visit(done);
  }
  const histories = new Histories(tracer.initialNames);
  const steps = tracer.steps
    .filter(({ before, base }) => !(run.hasOnlyInputs && before && base === null))
    .map((step) => ({ ...step, changes: histories.record(step.changes) }));
  return {
    steps,
    functions: histories.all,
    notCompared: tracer.omissions.all,
    unreadable: run.unreadable,
    warnings: run.warnings,
    parts: [...run.dumps.parts],
  };
}
