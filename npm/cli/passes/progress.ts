// One line on a terminal's standard error, rewritten as the work goes on.
import { escapeControls } from '../text.js';

/** Empty text clears the line. */
export function showProgress(text: string): void {
  const { stderr, env } = process;
  if (!stderr.isTTY || env.TERM === 'dumb') return;
  stderr.write(`\r\x1b[K${escapeControls(text).slice(0, (stderr.columns || 80) - 1)}`);
}

export function showStage({ file, done, total }: { file: string; done: number; total: number }) {
  showProgress(`[${done + 1}/${total}] ${file}`);
}
