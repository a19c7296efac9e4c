import {
  type CompareOptions,
  diffView,
  firstMismatch,
  formatDiff,
  IrlensError,
  type Mismatch,
  structuralEqual,
  type Value,
} from 'irlens';
import { escapeControls } from '../../../base/terminal.js';
import { printExcerpt } from '../snapshot/serializer.js';
import { hint, labelled, type MatcherContext, type MatcherResult } from './context.js';

/** Wide enough for real statements, yet a value that prints as one endless line stays readable. */
const WIDTH = 240;

function describeMismatch(mismatch: Mismatch): string {
  const [receivedPath, expectedPath] = [mismatch.lhs.toShortString(), mismatch.rhs.toShortString()];
  const place: [string, string][] =
    receivedPath === expectedPath
      ? [['Path', receivedPath]]
      : [
          ['Expected path', expectedPath],
          ['Received path', receivedPath],
        ];
  if (mismatch.function !== null) place.unshift(['Function', escapeControls(mismatch.function)]);
  return labelled([...place, ['Reason', mismatch.reason]]);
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
    const message = (): string => {
      // Unlike `diff`, equality pairs free variables only on request.
      const { mapFreeVars = false, mapKeyVars = false } = options ?? {};
      const strict = { ...options, mapFreeVars, mapKeyVars };
      const text = formatDiff(diffView(received as Value, expected as Value, strict), {
        width: WIDTH,
      });
      return headed(`${describeMismatch(outcome)}\n\n- Received\n+ Expected\n\n${text}`);
    };
    return { pass: false, message };
  }
  const { utils } = this;
  const describeMatch = (): string =>
    labelled([
      ['Expected', `not ${utils.EXPECTED_COLOR(printExcerpt(expected))}`],
      ['Received', utils.RECEIVED_COLOR(printExcerpt(received))],
    ]);
  return { pass: true, message: () => headed(describeMatch()) };
}
