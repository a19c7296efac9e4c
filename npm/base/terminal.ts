// Text for a terminal, shared by the library and the CLI.
import ansi from 'ansi-styles';

const CONTROLS = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

export const asEscape = (char: string): string =>
  `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Keeps a name from moving the cursor, starting a line or reversing the text around it. */
export function escapeControls(text: string): string {
  return text.replace(CONTROLS, (char) => SHORT_ESCAPES[char] ?? asEscape(char));
}

const STYLES = {
  bold: [ansi.bold],
  dim: [ansi.dim],
  red: [ansi.red],
  green: [ansi.green],
  yellow: [ansi.yellow],
  removed: [ansi.bold, ansi.underline, ansi.red],
  added: [ansi.bold, ansi.underline, ansi.green],
} as const;

export type Style = keyof typeof STYLES;
export type Paint = (style: Style, text: string) => string;

export function paintWith(color: boolean): Paint {
  return (style, text) =>
    color && text ? STYLES[style].map(({ open }) => open).join('') + text + ansi.reset.close : text;
}

/** "1 change", "2 changes". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Quoted, with nothing left in it that a terminal would act on. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, asEscape);
}
