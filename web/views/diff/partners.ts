// In the worker: which variable of one text stands for which of the other, read off aligned lines.
import { type Token, tokensOf } from '../../components/code/tokens.js';
import {
  type Listing,
  OCCURRENCE_SIZE,
  occurrencesOn,
  type Range,
} from '../../protocol/listing.js';

export type LinePair = readonly [lhs: number, rhs: number];

/**
 * Renumbers the variables of `rhs` so that each has its partner's number, or else a new one.
 * The definitions on `paired` lines decide, earlier lines first; `alike` lines pair what is left.
 */
export function sharePartners(
  lhs: Listing,
  rhs: Listing,
  paired: readonly LinePair[],
  alike: readonly LinePair[],
): void {
  const partnerOf = new Map<number, number>();
  const taken = new Set<number>();
  for (const byDefinition of [true, false]) {
    for (const pair of byDefinition ? paired : alike) {
      const [left, right] = [lhs, rhs].map((listing, side) =>
        occurrencesOn(listing, pair[side]).filter(({ defines }) => defines || !byDefinition),
      );
      if (!byDefinition && left.length !== right.length) continue;
      for (let i = 0; i < Math.min(left.length, right.length); i++) {
        if (taken.has(left[i].variable) || partnerOf.has(right[i].variable)) continue;
        taken.add(left[i].variable);
        partnerOf.set(right[i].variable, left[i].variable);
      }
    }
  }
  const unused = lhs.occurrences.reduce(
    (most, value, i) => (i % OCCURRENCE_SIZE === 2 ? Math.max(most, value + 1) : most),
    0,
  );
  for (let i = 2; i < rhs.occurrences.length; i += OCCURRENCE_SIZE) {
    rhs.occurrences[i] = partnerOf.get(rhs.occurrences[i]) ?? unused + rhs.occurrences[i];
  }
}

/** The tokens in which two aligned lines differ, partners being alike; null if there are none. */
export function differingTokens(
  listings: readonly [Listing, Listing],
  pair: LinePair,
): [Range[], Range[]] | null {
  const texts = listings.map(({ lines }, side) => lines[pair[side]]);
  const occurrences = listings.map((listing, side) => occurrencesOn(listing, pair[side]));
  const numbers = occurrences.map((found) => found.map(({ variable }) => variable).join());
  if (texts[0] === texts[1] && numbers[0] === numbers[1]) return null;

  const tokens = texts.map((text, side) => tokensOf(text, occurrences[side]));
  const keyOf = (text: string, { start, end, occurrence }: Token) =>
    occurrence?.variable ?? text.slice(start, end);
  const [left, right] = tokens.map((all, side) => all.map((token) => keyOf(texts[side], token)));
  let marked: Token[][];
  if (left.length === right.length) {
    const spelt = (side: number, i: number) =>
      texts[side].slice(tokens[side][i].start, tokens[side][i].end);
    // A name may be known as a variable on one side only.
    const differs = (i: number) =>
      typeof left[i] === typeof right[i] ? left[i] !== right[i] : spelt(0, i) !== spelt(1, i);
    marked = tokens.map((all) => all.filter((_, i) => differs(i)));
  } else {
    const shorter = Math.min(left.length, right.length);
    let [head, tail] = [0, 0];
    while (head < shorter && left[head] === right[head]) head++;
    while (head + tail < shorter && left.at(-1 - tail) === right.at(-1 - tail)) tail++;
    marked = tokens.map((all) => {
      const middle = all.slice(head, all.length - tail);
      return middle.slice(0, 1).map((first) => ({ ...first, end: middle[middle.length - 1].end }));
    });
  }
  const [a, b] = marked.map((all) => all.map(({ start, end }) => ({ start, end })));
  return a.length + b.length > 0 ? [a, b] : null;
}
