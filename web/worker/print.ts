// In the worker: prints text, and maps between its places and the IR.
import {
  functions,
  IrlensError,
  type MappedScript,
  type Path,
  printMapped,
  SpanFlag,
  type Value,
  type VariableMark,
} from 'irlens';
import {
  type LineRange,
  type Listing,
  OCCURRENCE_SIZE,
  type TextSource,
} from '../protocol/listing.js';
import { isText } from './roots.js';

/** Null for a value that is not a module. */
export function membersOf(root: Value): ReadonlyMap<string, Value> | null {
  try {
    return functions(root);
  } catch (error) {
    if (error instanceof IrlensError) return null;
    throw error;
  }
}

export function scriptOf(root: Value, { name, explicit }: TextSource): MappedScript {
  return printMapped(root, name === null ? { explicit } : { explicit, function: name });
}

/** The number of the script's first line: its file's, if `root` was read from text. */
export function firstLineOf(root: Value, script: MappedScript): number {
  return (isText(root) ? script.pathOf(0).line : undefined) ?? 1;
}

function lineStarts(lines: readonly string[]): number[] {
  const starts = [0];
  for (const line of lines) starts.push(starts[starts.length - 1] + line.length + 1);
  return starts;
}

/** Text with the variables that a diff names in it. `script` says which names are definitions. */
export function pairedListing(
  lines: readonly string[],
  firstLine: number,
  variables: readonly VariableMark[],
  script: MappedScript | undefined,
): Listing {
  const starts = lineStarts(lines);
  const definitions = new Set(
    script?.spans.begin.filter((_, span) => script.spans.flags[span] & SpanFlag.definition),
  );
  const firstOccurrence = new Int32Array(lines.length + 1);
  const occurrences = new Int32Array(variables.length * OCCURRENCE_SIZE);
  variables.forEach(({ line, start, end, id }, i) => {
    const defines = Number(definitions.has(starts[line] + start));
    occurrences.set([start, end, id, defines], i * OCCURRENCE_SIZE);
    firstOccurrence[line + 1]++;
  });
  for (let line = 0; line < lines.length; line++)
    firstOccurrence[line + 1] += firstOccurrence[line];
  return { lines, firstLine, occurrences, firstOccurrence };
}

export function listingOf({ text, spans }: MappedScript, firstLine: number): Listing {
  const lines = text.split('\n');
  const starts = lineStarts(lines);
  const firstOccurrence = new Int32Array(lines.length + 1);
  const occurrences: number[] = [];
  let [line, done] = [0, 0];
  const ofVariables = [...spans.variable.keys()].filter((span) => spans.variable[span] >= 0);
  for (const span of ofVariables) {
    const [begin, end, variable] = [spans.begin[span], spans.end[span], spans.variable[span]];
    if (begin < done || begin === end) continue;
    while (starts[line + 1] <= begin)
      firstOccurrence[++line] = occurrences.length / OCCURRENCE_SIZE;
    done = Math.min(end, starts[line + 1] - 1);
    const defines = spans.flags[span] & SpanFlag.definition ? 1 : 0;
    occurrences.push(begin - starts[line], done - starts[line], variable, defines);
  }
  firstOccurrence.fill(occurrences.length / OCCURRENCE_SIZE, line + 1);
  return { lines, firstLine, occurrences: Int32Array.from(occurrences), firstOccurrence };
}

export function pathAt(script: MappedScript, line: number, column: number): Path {
  return script.pathAt(lineStarts(script.text.split('\n'))[line] + column);
}

/** The first line's worth of the text that shows the end of `path`. */
export function rangeOf(script: MappedScript, path: Pick<Path, 'steps'>): LineRange | null {
  const place = script.spanOf(path);
  if (place === null) return null;
  const lines = script.text.split('\n');
  const starts = lineStarts(lines);
  const begin = place.begin + Math.max(script.text.slice(place.begin, place.end).search(/\S/), 0);
  const line = starts.findLastIndex((start) => start <= begin);
  const end = Math.min(place.end - starts[line], lines[line].length);
  return { line, start: begin - starts[line], end };
}
