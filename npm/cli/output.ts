// Writes to standard output and standard error.
import { describeError } from './errors.js';
import type { FlagSpecs } from './flags.js';
import { jsonLines } from './json.js';
import { escapeControls } from './text.js';

export const CONTEXT_FLAGS = {
  context: {
    type: 'string',
    placeholder: 'N',
    help: 'lines around each change; 1 by default, 0 in a long diff',
  },
} as const satisfies FlagSpecs;

export const OUTPUT_FLAGS = {
  json: { type: 'boolean', help: 'print the result as JSON' },
  color: {
    type: 'string',
    placeholder: 'WHEN',
    choices: ['always', 'never', 'auto'],
    implied: 'always',
    help: 'always, never, or auto: on a terminal, or as FORCE_COLOR and NO_COLOR say',
  },
} as const satisfies FlagSpecs;

let closed = false;

// A failed write is also an 'error' event, which without a listener ends in a stack trace.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

/** Whether the reader has gone, as `head` does, so that there is no point in going on. */
export function isOutputClosed(): boolean {
  return closed;
}

/** The caller escapes what came from a dump or a file name. */
export function printLines(lines: readonly string[]): Promise<void> {
  return write(`${lines.join('\n')}\n`);
}

async function write(text: string): Promise<void> {
  if (closed) return;
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) => {
    process.stdout.write(text, resolve);
  });
  if (error?.code === 'EPIPE') closed = true;
  else if (error) throw new Error(`standard output: ${describeError(error)}`, { cause: error });
}

/** Its escapes are JSON's own, so a parser still gets the original strings. */
export async function printJson(value: unknown): Promise<void> {
  for (const lines of jsonLines(value)) {
    await printLines(lines.map(escapeControls));
    if (closed) return;
  }
}

/** `{text}` as JSON, in pieces, since whole copies of a long text could fill the heap. */
export async function printJsonText(text: string): Promise<void> {
  const step = 2 ** 16;
  await write('{\n  "text": "');
  for (let at = 0; at < text.length; at += step) {
    await write(escapeControls(JSON.stringify(text.slice(at, at + step)).slice(1, -1)));
  }
  await write('"\n}\n');
}

export function printError(message: string): void {
  process.stderr.write(`irlens: ${escapeControls(message)}\n`);
}
