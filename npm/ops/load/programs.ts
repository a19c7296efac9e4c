// Files that hold several programs: Python files, notebooks and the logs of passes.
import { IrlensError } from '../../base/errors.js';
import { joinBytes } from '../../base/memory.js';
import type { Loaded } from '../../base/value.js';
import { withEncoder } from '../../codec/encoder.js';
import { type Input, plainBytes, supplyInput } from '../../codec/input.js';
import { type CoreRoot, Segment } from '../../codec/segment.js';
import { releasesOf } from '../../model/schema.js';
import { runtime } from '../../wasm/runtime.js';
import { checkLoadOptions, type LoadOptions, loadSupplied, naming, schemaId } from './io.js';

/** One of the programs in a file, or one of the dumps in a log. */
export interface Program {
  /** As `pick` takes it: `'test_fuse.Before'`, or the name of a dump's pass. */
  readonly name: string;
  /** Where it starts in the file, from 1. */
  readonly line: number;
  readonly value: Loaded;
}

/** One dump of a log, which is not parsed until it is loaded. */
export interface LogEntry {
  /** The name in its header. */
  readonly pass: string;
  /** It shows what the pass was given, and not what it made. */
  readonly before: boolean;
  /** The header says that the pass failed. */
  readonly failed: boolean;
  /** The function or other symbol that a partial dump covers. Null if it is the whole module. */
  readonly scope: string | null;
  /** The line of its header, from 1. */
  readonly line: number;
  /** Its part of the log in UTF-8, from the header on, and any MLIR resources that it needs. */
  readonly bytes: Uint8Array;
  /** Reads it anew. Its paths and errors have the log's line numbers. */
  load(): Loaded;
}

/** The options of `load`, but for `pick`. */
export type LoadAllOptions = Omit<LoadOptions, 'pick'>;

interface CoreSpan {
  begin: number;
  end: number;
}

function checkWithoutPick(options: LoadOptions): void {
  checkLoadOptions(options);
  if (options.pick !== undefined) throw new IrlensError('bad-argument', 'only load takes a pick');
}

/**
 * The classes and lone functions of a Python file or notebook, or the dumps of a log, in the file's
 * order. Any other file gives one program, with an empty name.
 */
export function loadAll(input: Input, options: LoadAllOptions = {}): Program[] {
  checkWithoutPick(options);
  const schema = schemaId(options);
  const rt = runtime();
  return naming(options, () =>
    withEncoder([], ({ arena }) => {
      supplyInput(input);
      const segments = new Map<number, Segment>();
      const rows = rt.json<(CoreRoot & CoreSpan & Omit<Program, 'value'>)[]>(
        rt.core.loadAll(schema),
      );
      return rows.map(({ name, line, root, schemas, begin, end }) => {
        const segment = segments.get(begin) ?? new Segment(arena, begin, releasesOf(schemas), end);
        segments.set(begin, segment);
        return { name, line, value: segment.valueOf(root | 0) };
      });
    }),
  );
}

/**
 * Finds the dumps in a log of passes without parsing them, so that a large log can be read one dump
 * at a time. The result is empty if the input is no such log.
 */
export function splitLog(input: Input, options: LoadAllOptions = {}): LogEntry[] {
  checkWithoutPick(options);
  const rt = runtime();
  return naming(options, () => {
    const log = plainBytes(input);
    rt.setInput(log);
    const rows = rt.json<
      (CoreSpan & Omit<LogEntry, 'bytes' | 'load'> & { appendix: [number, number] })[]
    >(rt.core.splitLog());
    return rows.map(({ begin, end, appendix, ...header }) => {
      const [own, shared] = [log.subarray(begin, end), log.subarray(...appendix)];
      const bytes = () => (shared.length === 0 ? own : joinBytes([own, shared]));
      const supply = (): void => {
        runtime().setInput(bytes());
      };
      return {
        ...header,
        get bytes() {
          return bytes();
        },
        load: (): unknown => loadSupplied(supply, options, header.line),
      };
    });
  });
}
