// What the approximate comparisons of a trace left out, taken together.

const countIn = (phrase: string) => Number(/\d+/.exec(phrase)?.[0] ?? 1);

export class Omissions {
  readonly #phrases = new Map<string, string>();

  /** Of phrases that differ only in a count, the one with the largest stays. */
  add(phrases: readonly string[] = []): void {
    for (const phrase of phrases) {
      const kind = phrase.replace(/\d+|s\b/g, '');
      const known = this.#phrases.get(kind);
      if (known === undefined || countIn(phrase) > countIn(known)) this.#phrases.set(kind, phrase);
    }
  }

  get all(): string[] {
    return [...this.#phrases.values()];
  }
}
