/** The line that says what an approximate comparison left out. None for an exact one. */
export function notComparedLines(phrases: readonly string[]): string[] {
  return phrases.length > 0 ? [`not compared: ${phrases.join('; ')}`] : [];
}
