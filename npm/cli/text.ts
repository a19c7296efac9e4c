// Text for a terminal.

const CONTROLS = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Keeps a name from moving the cursor, starting a line or reversing the text around it. */
export function escapeControls(text: string): string {
  return text.replace(
    CONTROLS,
    (char) => SHORT_ESCAPES[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Indented rows, with the second column aligned. */
export function columns(rows: readonly (readonly [string, string])[]): string[] {
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.map(([label, text]) => `  ${label.padEnd(width)}  ${text}`);
}

const STYLE_CODES = { bold: 1, red: 31, green: 32 } as const;

export type Paint = (style: keyof typeof STYLE_CODES, text: string) => string;

/** `when` is the value of `--color`. */
export function painter(when = 'auto'): Paint {
  const { NO_COLOR, TERM } = process.env;
  const suitsOutput = process.stdout.isTTY && !NO_COLOR && TERM !== 'dumb';
  if (when === 'never' || (when === 'auto' && !suitsOutput)) return (_style, text) => text;
  return (style, text) => `\x1b[${STYLE_CODES[style]}m${text}\x1b[0m`;
}
