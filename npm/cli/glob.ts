/** Whether all of `name` fits `pattern`, in which `*` is any text and `?` any one character. */
export function matchesGlob(pattern: string, name: string): boolean {
  const [wanted, given] = [Array.from(pattern), Array.from(name)];
  // Going back only to the last star keeps this quadratic, where a RegExp could be exponential.
  let [at, star, resume] = [0, -1, 0];
  for (let i = 0; i < given.length;) {
    if (wanted[at] === '*') [star, resume] = [at++, i];
    else if (wanted[at] === '?' || wanted[at] === given[i]) [at, i] = [at + 1, i + 1];
    else if (star < 0) return false;
    else [at, i] = [star + 1, ++resume];
  }
  return wanted.slice(at).every((char) => char === '*');
}
