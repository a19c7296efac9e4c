// Text for a terminal.
import { createRequire } from 'node:module';
import type * as Tty from 'node:tty';
import { type Paint, paintWith } from '../base/terminal.js';

export { counted, escapeControls, type Paint } from '../base/terminal.js';

/** `when` is the value of `--color`. */
export function wantsColor(when = 'auto'): boolean {
  if (when !== 'auto') return when === 'always';
  if (!process.stdout.isTTY && process.env.FORCE_COLOR === undefined) return false;
  // Node's own rule, which reads FORCE_COLOR, NO_COLOR and TERM. It is slow to load.
  return (createRequire(__filename)('node:tty') as typeof Tty).WriteStream.prototype.hasColors();
}

export function painter(when?: string): Paint {
  return paintWith(wantsColor(when));
}

/** Undefined in a pipe, so that what is saved does not depend on a window. */
export function terminalWidth(): number | undefined {
  return (process.stdout.isTTY && process.stdout.columns) || undefined;
}
