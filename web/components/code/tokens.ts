// Colours Python-like text. It knows no IR: the variables come from the printer.
import type { Occurrence, Range } from '../../protocol/listing.js';

type TokenKind =
  'comment' | 'string' | 'number' | 'keyword' | 'call' | 'name' | 'variable' | 'sign';

export interface Token extends Range {
  readonly kind: TokenKind;
  readonly occurrence?: Occurrence;
}

const KEYWORDS = new Set(
  `and as assert break class continue def elif else False for from if import in is lambda None not
  or pass return True while with`.split(/\s+/),
);
const TOKEN =
  /(#.*)|("(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)|(\d[\w.]*(?:(?<=[eE])[+-]\d+)?)|(@?[\p{L}_][\p{L}\p{N}_]*(?:\.[\p{L}_][\p{L}\p{N}_]*)*)|\S/gsu;

function kindOf(match: RegExpExecArray): TokenKind {
  const [text, comment, string, number, name] = match as (string | undefined)[];
  if (comment) return 'comment';
  if (string) return 'string';
  if (number) return 'number';
  if (!name) return 'sign';
  if (KEYWORDS.has(name)) return 'keyword';
  const isCalled = match.input[match.index + name.length] === '(';
  return isCalled || text?.startsWith('@') ? 'call' : 'name';
}

/** The tokens of a line in order, with a variable split out of any token that holds it. */
export function tokensOf(text: string, occurrences: readonly Occurrence[] = []): Token[] {
  const tokens: Token[] = [];
  let [next, done] = [0, 0];
  for (const match of text.matchAll(TOKEN)) {
    const [kind, end] = [kindOf(match), match.index + match[0].length];
    done = Math.max(done, match.index);
    for (; next < occurrences.length && occurrences[next].start < end; next++) {
      const occurrence = occurrences[next];
      if (done < occurrence.start) tokens.push({ start: done, end: occurrence.start, kind });
      tokens.push({ start: occurrence.start, end: occurrence.end, kind: 'variable', occurrence });
      done = occurrence.end;
    }
    if (done < end) tokens.push({ start: done, end, kind });
    done = Math.max(done, end);
  }
  return tokens;
}
