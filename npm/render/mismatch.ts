// The short rendering of a first mismatch, for assertions and `irlens equal`.
import { withEncoder } from '../codec/encoder.js';
import { runtime } from '../wasm/runtime.js';
import { checkOptionNames, type CompareOptions, encodeOptions } from '../codec/options.js';
import type { Style } from '../base/terminal.js';
import type { Value } from '../model/value.js';
import { checkedLayout, commonIndent, type Layout, LAYOUT_OPTIONS, layOut } from './layout.js';
import type { Site, Sites } from '../ops/diff/site.js';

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
