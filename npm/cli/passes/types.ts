import type { Stage, TraceSource, Value } from 'irlens';

/** One run of a compiler, as the command line names it. */
export interface Source extends TraceSource {
  /** As the user gave it. */
  readonly name: string;
  readonly stages: readonly Stage[];
  /** The files on the disk that it reads. */
  readonly inputs: readonly string[];
  /** One of its dumps, as a user would name it to another command. */
  pathOf(file: string): string;
  load(this: void, file: string): Promise<Value>;
  contentsOf(file: string): { bytes: Uint8Array; schema?: Uint8Array };
}
