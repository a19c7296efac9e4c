// Text for a terminal.
import { WriteStream } from 'node:tty';
import { type Paint, paintWith } from '../base/terminal.js';

export { counted, escapeControls, type Paint } from '../base/terminal.js';

/** `when` is the value of `--color`. */
export function wantsColor(when = 'auto'): boolean {
  if (when !== 'auto') return when === 'always';
  // Node's own rule, which reads FORCE_COLOR, NO_COLOR and TERM.
  const isAsked = process.stdout.isTTY || process.env.FORCE_COLOR !== undefined;
  return isAsked && WriteStream.prototype.hasColors();
}

export function painter(when?: string): Paint {
  return paintWith(wantsColor(when));
}

/** Undefined in a pipe, so that what is saved does not depend on a window. */
export function terminalWidth(): number | undefined {
  return (process.stdout.isTTY && process.stdout.columns) || undefined;
}
