// One run of a compiler: its stages in the order of time, and their dumps.
import { badArgument, IrlensError } from '../../base/errors.js';
import type { Value } from '../../base/value.js';
import { functions } from '../../codec/module.js';
import { fingerprint } from '../compare/compare.js';
import { withHeaders } from './headers.js';
import { enclosingStages, nestByContent, nestByHeaders } from './nesting.js';
import { type Assembled, WholeModules } from './parts.js';
import { isNumbered, passStages, repeatedNumberWarnings, type Stage } from './stages.js';
import type { UnreadableFile } from './types.js';

export type Read = (file: string) => Value | Promise<Value>;

export interface Dump extends Assembled {
  readonly file: string;
  /** Of its functions, sorted. */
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

/** Whether two dumps have a function in common, and so show one module. */
export const overlap = (a: Pick<Dump, 'names'>, b: Pick<Dump, 'names'>): boolean =>
  [...a.names].some((name) => b.names.has(name));

const isStage = (item: unknown): item is Stage =>
  typeof (item as Partial<Stage> | null)?.pass === 'string' && Array.isArray((item as Stage).files);

export class Run {
  readonly unreadable: UnreadableFile[] = [];
  /** For each stage, the index of the output of the pass around it. */
  readonly enclosing: readonly (number | undefined)[];
  /** Whether the stage that was last asked for, strays aside, could not be read. */
  isInGap = false;

  private constructor(
    readonly stages: readonly Stage[],
    readonly dumps: WholeModules,
    readonly warnings: readonly string[] = [],
    /** Each of its stages has a header, and so gets a step. */
    readonly isLog = false,
    /** It is a log of inputs, so its first stage has no header of its own. */
    readonly hasOnlyInputs = false,
  ) {
    this.enclosing = enclosingStages(stages);
  }

  /** `files` are the names in a folder, or stages that are already in order. */
  static async open(files: readonly string[] | readonly Stage[], read: Read): Promise<Run> {
    if (typeof read !== 'function') throw badArgument('read', 'a function', read);
    if (Array.isArray(files) && files.every(isStage)) return Run.#ofLog(files, read);
    const stages = passStages(files as readonly string[]);
    const logged = await withHeaders(stages, read);
    if (logged) return Run.#ofLog(logged, read);
    const dumps = new WholeModules([], read);
    // Its failures are dropped, as each is met again when the stage is visited.
    const scout = new Run(stages, dumps);
    const nested = await nestByContent(stages, async (stage) => {
      const options = { mapFreeVars: true, mapKeyVars: true };
      return (
        (await scout.take(stage, ({ value }) => fingerprint(value, options))) ?? stage.files[0]
      );
    });
    return new Run(nested, dumps, repeatedNumberWarnings(stages));
  }

  static #ofLog(stages: readonly Stage[], read: Read): Run {
    const dumps = new WholeModules(stages, read);
    const last = stages.at(-1);
    if (!last || !stages.every(({ before }) => before)) {
      return new Run(nestByHeaders(stages), dumps, [], true);
    }
    // What a pass made is printed under the next one's header.
    const outputs = stages.map(({ pass }, i) => ({
      pass,
      before: false,
      files: stages.at(i + 1)?.files ?? [],
    }));
    const warning = `the log has only inputs, so what its last pass, ${last.pass}, did is unknown`;
    return new Run([stages[0], ...outputs], dumps, [warning], true, true);
  }

  /** The pass that made a stage. An inner pass's input is the work of the pass around it. */
  authorOf(index: number): Pick<Stage, 'pass' | 'before'> {
    const [stage, outer] = [this.stages[index], this.enclosing[index]];
    const isOuterWork = stage.before && outer !== undefined && index > 0;
    const { pass, before } = isOuterWork ? this.stages[outer] : stage;
    return { pass, before };
  }

  async load(file: string): Promise<Dump> {
    const assembled = await this.dumps.load(file);
    return { ...assembled, file, names: namesIn(assembled.value) };
  }

  /** Gives `use` the first form of the stage that can be read and used, and notes those before. */
  async take<T>(stage: Stage, use: (dump: Dump) => T | Promise<T>): Promise<T | undefined> {
    const failures: { file: string; message: string }[] = [];
    let taken: { file: string; result: T } | undefined;
    for (const file of stage.files) {
      try {
        taken = { file, result: await use(await this.load(file)) };
        break;
      } catch (error) {
        if (error instanceof WebAssembly.RuntimeError) throw error;
        const isForeign = error instanceof IrlensError && error.code === 'unknown-format';
        if (isForeign && !isNumbered(file)) continue;
        failures.push({ file, message: error instanceof Error ? error.message : String(error) });
      }
    }
    const replacement = taken?.file ?? null;
    this.unreadable.push(...failures.map((failure) => ({ ...failure, replacement })));
    if (taken || failures.length > 0) this.isInGap = !taken;
    return taken?.result;
  }
}
