// Lines up the stages of two runs by the names of their passes.
import { IrlensError } from '../../../base/errors.js';
import { depthOf } from '../nesting.js';
import type { Stage } from '../stages.js';

/** An index into each run's stages; null where that run has no such stage. */
export type StagePair = readonly [left: number | null, right: number | null];

/** The table takes a byte a cell. */
const MOST_CELLS = 10_000 ** 2;
const [LEFT_ONLY, RIGHT_ONLY, BOTH] = [0, 1, 2];

/**
 * Zero if the two cannot pair. Depth tells apart the runs of a repeated pass. Any two inputs may
 * pair, as an input is named after the pass that follows it, which one run may lack.
 */
function likeness(a: Stage, b: Stage): number {
  if (a.before !== b.before) return 0;
  if (a.before) return a.pass === b.pass ? 2 : 1;
  if (a.pass !== b.pass) return 0;
  return depthOf(a) === depthOf(b) ? 8 : 6;
}

/**
 * The heaviest common subsequence, with every other stage alone in its place. Among equals, the
 * earliest stages pair. Where both runs have stages of their own, the right's come first.
 */
export function alignStages(left: readonly Stage[], right: readonly Stage[]): StagePair[] {
  const pairs: StagePair[] = [];
  const isSame = (a?: Stage, b?: Stage) =>
    a && b && a.pass === b.pass && a.before === b.before && depthOf(a) === depthOf(b);
  while (isSame(left[pairs.length], right[pairs.length])) pairs.push([pairs.length, pairs.length]);

  const start = pairs.length;
  const [rows, columns] = [left.length - start, right.length - start];
  if (rows * columns > MOST_CELLS) {
    const sizes = `${rows} and ${columns} stages remain after the runs' passes first differ`;
    throw new IrlensError('limit', `${sizes}; the limit is about 10000 each`);
  }
  const moves = new Uint8Array(rows * columns);
  let [below, scores] = [new Uint32Array(columns + 1), new Uint32Array(columns + 1)];
  for (let i = rows - 1; i >= 0; i--) {
    for (let j = columns - 1; j >= 0; j--) {
      const weight = likeness(left[start + i], right[start + j]);
      const both = weight > 0 ? weight + below[j + 1] : -1;
      const best = (scores[j] = Math.max(both, scores[j + 1], below[j]));
      moves[i * columns + j] =
        best === both ? BOTH : best === scores[j + 1] ? RIGHT_ONLY : LEFT_ONLY;
    }
    [below, scores] = [scores, below];
  }
  for (let i = 0, j = 0; i < rows || j < columns;) {
    const move = i === rows ? RIGHT_ONLY : j === columns ? LEFT_ONLY : moves[i * columns + j];
    pairs.push([move === RIGHT_ONLY ? null : start + i++, move === LEFT_ONLY ? null : start + j++]);
  }
  return pairs;
}
