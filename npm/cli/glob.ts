import { Matcher } from '@isaacs/nonrecursive-glob-match';

/** The matcher is for parts of paths, but a name may hold a slash or be all dots. */
const asFileName = (text: string): string => `_${text.replaceAll('/', '\0')}`;

const matchers = new Map<string, Matcher>();

/** Whether all of `name` fits `pattern`, in which `*` is any text and `?` any one character. */
export function matchesGlob(pattern: string, name: string): boolean {
  const matcher =
    matchers.get(pattern) ??
    new Matcher(asFileName(pattern).replace(/[\\[]/g, '\\$&'), { noext: true });
  matchers.set(pattern, matcher);
  return matcher.test(asFileName(name));
}
