// The short rendering of a first mismatch, for assertions and `irlens equal`.
import { checkOptionNames } from '../base/arguments.js';
import { IrlensError } from '../base/errors.js';
import { quote, type Style } from '../base/terminal.js';
import type { Value } from '../base/value.js';
import { withEncoder } from '../codec/encoder.js';
import { type CompareOptions, encodeOptions } from '../codec/options.js';
import { firstMismatch } from '../ops/compare/compare.js';
import type { Site, Sites } from '../ops/diff/site.js';
import { runtime } from '../wasm/runtime.js';
import { checkedLayout, commonIndent, type Layout, layOut, LAYOUT_OPTIONS } from './layout.js';

/** The text of each side around a first mismatch. */
export interface MismatchExcerpts {
  /** A few lines of that side, with the place underlined. */
  readonly lhs: string;
  readonly rhs: string;
  /** TVMScript does not show the difference, so the lines are explicit if that helps. */
  readonly hidden: boolean;
}

const MOST_MARKED_LINES = 2;

function excerpt(text: string, site: Site | null, style: Style, layout: Required<Layout>): string {
  const first = site?.marks.at(0)?.line ?? site?.line ?? 0;
  const last = Math.min(site?.marks.at(-1)?.line ?? first, first + MOST_MARKED_LINES - 1);
  const from = Math.max(first - layout.context, 0);
  const lines = text.split('\n').slice(from, last + 1 + layout.context);
  const indent = commonIndent(lines);
  return lines
    .flatMap((line, i) => {
      const marks = site?.marks.filter((mark) => mark.line === from + i) ?? [];
      return line === '' ? [] : layOut({ text: line, marks, style }, indent, layout);
    })
    .join('\n');
}

/** Shows where `firstMismatch` is; null for equal values. Only the text around it is printed. */
export function mismatchExcerpts(
  a: Value,
  b: Value,
  options?: CompareOptions,
  layout: Layout = {},
): MismatchExcerpts | null {
  checkOptionNames(layout, LAYOUT_OPTIONS);
  const settings = checkedLayout(layout);
  const found = withEncoder([a, b], (encoder) => {
    const [lhs, rhs] = [encoder.encode(a), encoder.encode(b)];
    return runtime().json<{ lhs: string; rhs: string; sites: Sites; hidden: boolean } | null>(
      runtime().core.locateMismatch(lhs, rhs, ...encodeOptions(encoder, options)),
    );
  });
  if (found === null) return null;
  return {
    lhs: excerpt(found.lhs, found.sites.lhs, 'removed', settings),
    rhs: excerpt(found.rhs, found.sites.rhs, 'added', settings),
    hidden: found.hidden,
  };
}

function labelledExcerpts({ lhs, rhs, hidden }: MismatchExcerpts): string[] {
  const labelled = (label: string, text: string): string =>
    `  ${label}${text.replaceAll('\n', `\n  ${' '.repeat(label.length)}`)}`;
  const note = hidden ? ['  TVMScript does not show this difference'] : [];
  return [...note, labelled('left:  ', lhs), labelled('right: ', rhs)];
}

/** Throws an IrlensError with the code `not-equal`, saying where and why, unless they are equal. */
export function assertStructuralEqual(a: Value, b: Value, options?: CompareOptions): void {
  const mismatch = firstMismatch(a, b, options);
  if (mismatch === null) return;
  const [left, right] = [mismatch.lhs.toShortString(), mismatch.rhs.toShortString()];
  const lines = [`not structurally equal: ${mismatch.reason}`];
  if (mismatch.function !== null) lines.push(`  in function ${quote(mismatch.function)}`);
  lines.push(
    ...(left === right ? [`  at ${left}`] : [`  left at  ${left}`, `  right at ${right}`]),
  );
  const excerpts = mismatchExcerpts(a, b, options);
  if (excerpts !== null) lines.push(...labelledExcerpts(excerpts));
  throw new IrlensError('not-equal', lines.join('\n'), { path: mismatch.lhs });
}
