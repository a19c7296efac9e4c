/** What Jest and Vitest both give a matcher as `this`. */
export interface MatcherContext {
  isNot?: boolean;
  promise?: string;
  utils: {
    matcherHint(name: string, received?: string, expected?: string, options?: object): string;
    EXPECTED_COLOR(text: string): string;
    RECEIVED_COLOR(text: string): string;
  };
}

/**
 * It holds none of the compared values. Jest's workers send results as JSON, and a bigint in one
 * would replace the failure with a serialization error.
 */
export interface MatcherResult {
  pass: boolean;
  message(): string;
}

/** A message's first line: `expect(received).not.name(expected, options)`. */
export function hint(context: MatcherContext, name: string, secondArgument = ''): string {
  const { isNot, promise, utils } = context;
  return utils.matcherHint(name, 'received', 'expected', { isNot, promise, secondArgument });
}

/** `label: text` lines with the texts aligned, as in Jest's own messages. */
export function labelled(rows: readonly (readonly [label: string, text: string])[]): string {
  const width = Math.max(...rows.map(([label]) => label.length)) + ': '.length;
  const margin = `\n${' '.repeat(width)}`;
  return rows
    .map(([label, text]) => `${label}:`.padEnd(width) + text.replaceAll('\n', margin))
    .join('\n');
}
