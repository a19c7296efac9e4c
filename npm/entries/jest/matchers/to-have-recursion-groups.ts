import { detectRecursion, IrlensError, type RecursionOptions, type Value } from 'irlens';
import { hint, labelled, type MatcherContext, type MatcherResult } from './context.js';

type Groups = readonly (readonly string[])[];

const isGroups = (value: unknown): value is Groups =>
  Array.isArray(value) &&
  value.every((group) => Array.isArray(group) && group.every((name) => typeof name === 'string'));

const spelled = (groups: Groups): string[] =>
  groups.map((group) => JSON.stringify([...group].sort())).sort();

const listed = (groups: readonly string[]): string => `[${groups.join(', ')}]`;

function without(groups: readonly string[], others: readonly string[]): string[] {
  const unmatched = new Set(others);
  return groups.filter((group) => !unmatched.delete(group));
}

/** Passes when `detectRecursion(received, options)` gives these groups, in any order. */
export function toHaveRecursionGroups(
  this: MatcherContext,
  received: unknown,
  groups: Groups,
  options?: RecursionOptions,
): MatcherResult {
  const headed = (body: string): string =>
    `${hint(this, 'toHaveRecursionGroups', options ? 'options' : '')}\n\n${body}`;
  if (!isGroups(groups)) {
    throw new Error(headed('Matcher error: expected value must be an array of arrays of names'));
  }
  // Bad options are the test's fault, so they throw here.
  detectRecursion({}, options);

  let actual: string[];
  try {
    actual = spelled(detectRecursion(received as Value, options));
  } catch (error) {
    if (!(error instanceof IrlensError)) throw error;
    // Fails with or without `.not`, yet does not throw: an asymmetric matcher meets any value.
    const problem = `Matcher error: received value cannot be analyzed: ${error.message}`;
    return { pass: this.isNot === true, message: () => headed(problem) };
  }

  const expected = spelled(groups);
  const [missing, unexpected] = [without(expected, actual), without(actual, expected)];
  const pass = missing.length === 0 && unexpected.length === 0;
  const describe = (): string => {
    const rows: [string, string][] = [
      ['Expected', `${pass ? 'not ' : ''}${this.utils.EXPECTED_COLOR(listed(expected))}`],
      ['Received', this.utils.RECEIVED_COLOR(listed(actual))],
    ];
    if (missing.length > 0) rows.push(['Missing', missing.join(', ')]);
    if (unexpected.length > 0) rows.push(['Unexpected', unexpected.join(', ')]);
    return labelled(rows);
  };
  return { pass, message: () => headed(describe()) };
}
