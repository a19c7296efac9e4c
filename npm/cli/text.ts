// Text for a terminal.
import { type Paint, paintWith } from '../base/terminal.js';

export { counted, escapeControls, type Paint } from '../base/terminal.js';

/** Indented rows, with the second column aligned. */
export function columns(rows: readonly (readonly [string, string])[]): string[] {
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.map(([label, text]) => `  ${label.padEnd(width)}  ${text}`);
}

/** `when` is the value of `--color`. */
export function wantsColor(when = 'auto'): boolean {
  const { NO_COLOR, TERM } = process.env;
  const suitsOutput = process.stdout.isTTY && !NO_COLOR && TERM !== 'dumb';
  return when === 'always' || (when === 'auto' && suitsOutput);
}

export function painter(when?: string): Paint {
  return paintWith(wantsColor(when));
}

/** Undefined in a pipe, so that what is saved does not depend on a window. */
export function terminalWidth(): number | undefined {
  return (process.stdout.isTTY && process.stdout.columns) || undefined;
}
