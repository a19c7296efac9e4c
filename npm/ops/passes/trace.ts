// Compares each dump of a compilation with the one before it.
import { checkOptionNames } from '../../base/arguments.js';
import { badArgument, IrlensError } from '../../base/errors.js';
import type { Value } from '../../base/value.js';
import { COMPARE_OPTIONS, type CompareOptions } from '../../codec/options.js';
import { functions } from '../../model/module.js';
import { diffView } from '../diff/view.js';
import { type Finding, findingsIn, Histories } from './histories.js';
import { isNumbered, passStages, type Stage } from './stages.js';
import type { PassStep, PassTrace, UnreadableFile } from './types.js';

/** The options of `tracePasses`: how dumps are compared, and a progress callback. */
export interface TraceOptions extends CompareOptions {
  /** Called before each stage is read. */
  onProgress?: (progress: { file: string; done: number; total: number }) => void;
}

type Read = (file: string) => Value | Promise<Value>;

interface Dump {
  readonly file: string;
  readonly value: Value;
  readonly names: ReadonlySet<string>;
}

function namesIn(value: Value): Set<string> {
  try {
    return new Set([...functions(value).keys()].sort());
  } catch (error) {
    if (error instanceof IrlensError && error.code === 'bad-argument') return new Set();
    throw error;
  }
}

const overlap = (a: Dump, b: Dump) => [...a.names].some((name) => b.names.has(name));

/** Two, since TVM turns to another module to fold a constant, and from that to its device code. */
const MOST_PARKED = 2;

class Tracer {
  readonly steps: (Omit<PassStep, 'changes'> & { changes: Finding[] })[] = [];
  readonly unreadable: UnreadableFile[] = [];
  initialNames: Iterable<string> = [];
  #last: Dump | undefined;
  /**
   * A compiler may turn to another module and back, as TVM does to fold a constant. These are the
   * modules it left, latest first, each with the step that seemed to remove all its functions.
   */
  #parked: { dump: Dump; leftAt?: number }[] = [];
  #afterGap = false;

  constructor(
    readonly read: Read,
    readonly options: CompareOptions,
  ) {}

  async visit(stage: Stage): Promise<void> {
    const failures: { file: string; message: string }[] = [];
    let replacement: string | null = null;
    for (const file of stage.files) {
      try {
        const value = await this.read(file);
        this.#add(stage, { file, value, names: namesIn(value) });
        replacement = file;
        break;
      } catch (error) {
        if (error instanceof WebAssembly.RuntimeError) throw error;
        const isForeign = error instanceof IrlensError && error.code === 'unknown-format';
        if (isForeign && !isNumbered(file)) continue;
        failures.push({ file, message: error instanceof Error ? error.message : String(error) });
      }
    }
    this.unreadable.push(...failures.map((failure) => ({ ...failure, replacement })));
    if (replacement !== null) this.#afterGap = false;
    else if (failures.length > 0) this.#afterGap = true;
  }

  #add({ pass, before }: Stage, dump: Dump): void {
    const step = { pass, file: dump.file, before };
    const last = this.#last;
    if (last === undefined) {
      this.initialNames = dump.names;
      this.steps.push({
        ...step,
        base: null,
        afterGap: false,
        approximate: false,
        changes: [],
        rewrites: [],
      });
      this.#last = dump;
      return;
    }
    const turned = !overlap(last, dump);
    const resumed = turned ? this.#parked.find((left) => overlap(left.dump, dump)) : undefined;
    const base = resumed?.dump ?? last;
    const view = diffView(base.value, dump.value, this.options);
    const changes = findingsIn(view.functions);
    if (resumed) {
      if (resumed.leftAt !== undefined) this.#keepOnlyAdditions(resumed.leftAt);
      this.#parked = this.#parked.filter((left) => left !== resumed);
      this.#park(last);
    } else if (turned && changes.some(({ kind }) => kind === 'removed')) {
      this.#park(last, this.steps.length);
    }
    this.#last = dump;
    // A pass's input is usually the last one's output over again.
    if (before && changes.length === 0) return;
    const { approximate } = view.diff;
    const rewrites = view.rewrites.map(({ kind, summary, places }) => ({
      kind,
      summary,
      functions: [...new Set(places.map((place) => place.function))],
    }));
    this.steps.push({
      ...step,
      base: base.file,
      afterGap: this.#afterGap,
      approximate,
      changes,
      rewrites,
    });
  }

  #park(dump: Dump, leftAt?: number): void {
    if (dump.names.size > 0)
      this.#parked = [{ dump, leftAt }, ...this.#parked].slice(0, MOST_PARKED);
  }

  #keepOnlyAdditions(index: number): void {
    const changes = this.steps[index].changes
      .filter(({ kind }) => kind === 'added' || kind === 'renamed')
      .map(({ rhsName }): Finding => ({ kind: 'added', lhsName: null, rhsName, edits: 1 }));
    this.steps[index] = { ...this.steps[index], changes, rewrites: [] };
  }
}

/**
 * Which passes changed which functions. `files` are the names in a folder, in any order, and `read`
 * loads one of them. At most four dumps are held at once.
 */
export async function tracePasses(
  files: readonly string[],
  read: Read,
  options: TraceOptions = {},
): Promise<PassTrace> {
  if (typeof read !== 'function') throw badArgument('read', 'a function', read);
  checkOptionNames(options, [...COMPARE_OPTIONS, 'onProgress']);
  const { onProgress, ...compareOptions } = options;
  // A bad option is the caller's fault, and must not be blamed on each file.
  diffView(null, null, compareOptions);
  const stages = passStages(files);
  const tracer = new Tracer(read, compareOptions);
  for (const [done, stage] of stages.entries()) {
    onProgress?.({ file: stage.files[0], done, total: stages.length });
    await tracer.visit(stage);
  }
  const histories = new Histories(tracer.initialNames);
  const steps = tracer.steps.map((step) => ({ ...step, changes: histories.record(step.changes) }));
  return { steps, functions: histories.all, unreadable: tracer.unreadable };
}
