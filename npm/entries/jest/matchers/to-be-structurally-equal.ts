import {
  type CompareOptions,
  firstMismatch,
  IrlensError,
  type Mismatch,
  type MismatchExcerpts,
  mismatchExcerpts,
  structuralEqual,
  type Value,
} from 'irlens';
import { escapeControls } from '../../../base/terminal.js';
import { printExcerpt } from '../snapshot/serializer.js';
import { hint, labelled, type MatcherContext, type MatcherResult } from './context.js';

function describeMismatch(
  { utils }: MatcherContext,
  mismatch: Mismatch,
  excerpts: MismatchExcerpts | null,
): string {
  const [receivedPath, expectedPath] = [mismatch.lhs.toShortString(), mismatch.rhs.toShortString()];
  const place: [string, string][] =
    receivedPath === expectedPath
      ? [['Path', receivedPath]]
      : [
          ['Expected path', expectedPath],
          ['Received path', receivedPath],
        ];
  if (mismatch.function !== null) place.unshift(['Function', escapeControls(mismatch.function)]);
  const note = excerpts?.hidden ? ' (hidden in TVMScript)' : '';
  const facts = labelled([...place, ['Reason', mismatch.reason + note]]);
  if (excerpts === null) return facts;
  const values = labelled([
    ['Expected', utils.EXPECTED_COLOR(excerpts.rhs)],
    ['Received', utils.RECEIVED_COLOR(excerpts.lhs)],
  ]);
  return `${facts}\n\n${values}`;
}

/** The library's refusal as a value; any other error is thrown on. */
function attempt<T>(action: () => T): T | IrlensError {
  try {
    return action();
  } catch (error) {
    if (error instanceof IrlensError) return error;
    throw error;
  }
}

/** Passes when `structuralEqual(received, expected, options)` holds. */
export function toBeStructurallyEqual(
  this: MatcherContext,
  received: unknown,
  expected: unknown,
  options?: CompareOptions,
): MatcherResult {
  const headed = (body: string): string =>
    `${hint(this, 'toBeStructurallyEqual', options ? 'options' : '')}\n\n${body}`;
  const outcome = attempt(() => firstMismatch(received as Value, expected as Value, options));

  if (outcome instanceof IrlensError) {
    const misuse = attempt(() => structuralEqual(expected as Value, expected as Value, options));
    if (misuse instanceof IrlensError) {
      const culprit = misuse.code === 'bad-argument' ? 'bad options' : 'bad expected value';
      throw new Error(headed(`Matcher error: ${culprit}: ${misuse.message}`));
    }
    // Fails with or without `.not`, yet does not throw: an asymmetric matcher meets any value.
    const problem = `Matcher error: received value cannot be compared: ${outcome.message}`;
    return { pass: this.isNot === true, message: () => headed(problem) };
  }
  if (outcome !== null) {
    const excerpts = () => mismatchExcerpts(received as Value, expected as Value, options);
    return { pass: false, message: () => headed(describeMismatch(this, outcome, excerpts())) };
  }
  const { utils } = this;
  const describeMatch = (): string =>
    labelled([
      ['Expected', `not ${utils.EXPECTED_COLOR(printExcerpt(expected))}`],
      ['Received', utils.RECEIVED_COLOR(printExcerpt(received))],
    ]);
  return { pass: true, message: () => headed(describeMatch()) };
}
