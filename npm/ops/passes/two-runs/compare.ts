// Walks two runs side by side, to find the pass at which they part for good.
import { checkOptionNames } from '../../../base/arguments.js';
import { badArgument } from '../../../base/errors.js';
import { COMPARE_OPTIONS, type CompareOptions } from '../../../codec/options.js';
import { diffView } from '../../diff/view.js';
import { depthOf } from '../nesting.js';
import { Omissions } from '../omissions.js';
import { type Dump, overlap, Run } from '../run.js';
import type { TraceOptions } from '../trace.js';
import { alignStages, type StagePair } from './align.js';
import { Episodes } from './episodes.js';
import { type Cause, type DumpPair, observe } from './observe.js';
import type { ComparedStep, FunctionDivergence, TraceComparison, TraceSource } from './types.js';

/** The options of `compareTraces`. */
export interface CompareTracesOptions extends TraceOptions {
  /** Keeps only the functions that had a name for which this is true. It sees every name once. */
  select?: (name: string) => boolean;
}

type Side = 0 | 1;
type Label = Pick<ComparedStep, 'pass' | 'before' | 'only'>;

const SIDE_NAMES = ['left', 'right'] as const;

/** TVM's name for a list of passes that was given none. */
const UNNAMED_PASS = 'sequential';

/** Drops the inner passes of a pass that only one run has, since that pass is the difference. */
function withoutInnerPasses(pairs: readonly StagePair[], runs: readonly Run[]): StagePair[] {
  const isHidden = runs.map((run, side) => {
    const alone = new Set(pairs.flatMap((pair) => (pair[1 - side] === null ? [pair[side]] : [])));
    // A pass that only wraps what the other run does too is not the difference.
    const whole = new Set(alone);
    run.enclosing.forEach((outer, i) => {
      if (outer !== undefined && !whole.has(i) && !run.stages[i].before) whole.delete(outer);
    });
    const hidden = new Set<number | null>();
    for (let i = run.stages.length - 1; i >= 0; i--) {
      const outer = run.enclosing[i];
      if (outer === undefined || !alone.has(i) || i === 0) continue;
      if (hidden.has(outer) || (whole.has(outer) && run.stages[outer].pass !== UNNAMED_PASS))
        hidden.add(i);
    }
    return hidden;
  });
  return pairs.filter(([left, right]) => !isHidden[0].has(left) && !isHidden[1].has(right));
}

/** If one run records no inputs, as `DumpIR` does not, the other's have nothing to be held to. */
function withoutLoneInputs(pairs: readonly StagePair[], runs: readonly Run[]): StagePair[] {
  const hasInputs = runs.every(({ stages }) => stages.some(({ before }) => before));
  const isInput = (index: number | null, side: number) =>
    index !== null && runs[side].stages[index].before;
  return pairs.filter((pair) => hasInputs || !pair.some(isInput));
}

class Walk {
  readonly steps: ComparedStep[] = [];
  readonly episodes = new Episodes();
  readonly names = new Set<string>();
  readonly omissions = new Omissions();
  approximate = false;
  readonly #latest: [Dump?, Dump?] = [];
  #compared: DumpPair | undefined;
  /** A pass of one run alone that could not be compared yet, and answers for the next step. */
  #pending: Label | undefined;
  #afterGap = false;

  constructor(
    readonly runs: readonly [Run, Run],
    readonly options: CompareOptions,
  ) {}

  async visit(pair: StagePair, next: StagePair | undefined): Promise<void> {
    const read = [await this.#advance(0, pair), await this.#advance(1, pair)];
    const isInGap = this.runs.some((run) => run.isInGap);
    this.#afterGap ||= isInGap;
    if (isInGap || read.includes(false)) return;

    const side = pair[1] === null ? 0 : 1;
    const only = pair.includes(null) ? SIDE_NAMES[side] : null;
    const author = this.runs[side].authorOf(pair[side]!);
    // An inner pass's input is saved only if it is new, so the other run has that outer pass too.
    const isOuterWork = author.before !== this.runs[side].stages[pair[side]!].before;
    const own = { ...author, only: isOuterWork ? null : only };
    const [left, right] = this.#latest;
    if (!left || !right) {
      if (!own.before) this.#pending = own;
      return;
    }
    // With no nesting on record, this is how a compilation inside a pass looks.
    const isAside =
      only !== null && left.names.size + right.names.size > 0 && !overlap(left, right);
    if (isAside && next?.[1 - side] === null) {
      this.#pending ??= own;
      return;
    }
    const label =
      (this.steps.length === 0 && !own.before) || isAside ? (this.#pending ?? own) : own;
    this.#compare([left, right], label, this.#causeOf(side, pair[side]!));
  }

  /** False if the run has a stage here, and that gives no dump. */
  async #advance(side: Side, pair: StagePair): Promise<boolean> {
    const [run, index] = [this.runs[side], pair[side]];
    if (index === null) return true;
    const dump = await run.take(run.stages[index], (taken) => taken);
    if (dump) this.#latest[side] = dump;
    return dump !== undefined;
  }

  #causeOf(side: Side, index: number): Cause {
    const { stages } = this.runs[side];
    if (stages[index].before) return 'between passes';
    return depthOf(stages[index - 1]) > depthOf(stages[index]) ? 'outer pass' : 'pass';
  }

  #compare(dumps: DumpPair, label: Label, cause: Cause): void {
    const seen = observe(dumps, this.#compared, cause, this.options);
    this.episodes.observe(this.steps.length, seen);
    const [left, right] = dumps.map(({ file }) => file);
    this.steps.push({ ...label, left, right, afterGap: this.#afterGap });
    for (const name of seen.names) this.names.add(name);
    this.approximate ||= seen.form.approximate;
    this.omissions.add(seen.form.notCompared);
    this.#compared = dumps;
    this.#pending = undefined;
    this.#afterGap = false;
  }
}

function verdictOf(lasting: readonly FunctionDivergence[], steps: readonly ComparedStep[]) {
  const first = lasting.find(({ orderOnly }) => !orderOnly) ?? lasting.at(0);
  if (!first) return { divergence: null, step: null };
  const { step, orderOnly } = first;
  const alike = lasting.filter((other) => other.step === step && other.orderOnly === orderOnly);
  const functions = [...new Set(alike.flatMap(({ names }) => names.slice(0, 1)))].sort();
  return { divergence: { pass: steps[step].pass, functions, orderOnly }, step };
}

function openRun(what: string, source: TraceSource): Promise<Run> {
  if (typeof (source as Partial<TraceSource> | null)?.load !== 'function') {
    throw badArgument(what, 'an object with `files` and a function `load`', source);
  }
  return Run.open(source.files, (file) => source.load(file));
}

/**
 * Where two runs of a compiler part: their stages are lined up by pass name and compared in turn.
 * Two dumps of each run are held at once.
 */
export async function compareTraces(
  left: TraceSource,
  right: TraceSource,
  options: CompareTracesOptions = {},
): Promise<TraceComparison> {
  checkOptionNames(options, [...COMPARE_OPTIONS, 'onProgress', 'select']);
  const { onProgress, select, ...compareOptions } = options;
  if (typeof (select ?? Boolean) !== 'function') throw badArgument('select', 'a function', select);
  diffView(null, null, compareOptions); // Refuses a bad option before anything is read.
  const runs = [
    await openRun('the left run', left),
    await openRun('the right run', right),
  ] as const;
  const aligned = alignStages(runs[0].stages, runs[1].stages);
  const pairs = withoutInnerPasses(withoutLoneInputs(aligned, runs), runs);
  const walk = new Walk(runs, compareOptions);
  for (const [done, pair] of pairs.entries()) {
    const stage = pair[1] === null ? runs[0].stages[pair[0]!] : runs[1].stages[pair[1]];
    if (stage.files.length > 0) onProgress?.({ file: stage.files[0], done, total: pairs.length });
    await walk.visit(pair, pairs[done + 1]);
  }
  const chosen = select && new Set([...walk.names].filter((name) => select(name)));
  const outcomes = walk.episodes
    .outcomes()
    .filter(({ names }) => !chosen || names.some((name) => chosen.has(name)));
  const lasting = outcomes.filter(({ until }) => until === null);
  return {
    ...verdictOf(lasting, walk.steps),
    steps: walk.steps,
    lasting,
    vanished: outcomes.filter(({ until }) => until !== null),
    approximate: walk.approximate,
    notCompared: walk.omissions.all,
    unreadable: { left: runs[0].unreadable, right: runs[1].unreadable },
    warnings: { left: runs[0].warnings, right: runs[1].warnings },
  };
}
