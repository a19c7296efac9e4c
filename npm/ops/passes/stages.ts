// From the names of a folder's files to the stages of a compilation, in order.
import { badArgument } from '../../base/errors.js';

/** One point of a compilation at which the program was dumped. */
export interface Stage {
  readonly pass: string;
  /** It is what the pass was given, not what the pass made. */
  readonly before: boolean;
  /** The forms in which it was dumped, the most exact first. */
  readonly files: readonly string[];
}

const EXTENSIONS = ['json', 'py', 'tir', 'relax', 'tvmscript', 'script', 'txt'];
/** `x.show-meta.txt` is `x.txt` with its metadata. */
const FORM = new RegExp(`^(.+?)(?:[-_.]show[-_]meta)?\\.(${EXTENSIONS.join('|')})(?:\\.gz)?$`, 'i');
const NOT_A_DUMP = /^(\.|(readme|licen[cs]e|__init__)\b|(.*[-_.])?schema\.)/i;
const SIDE = /[-_.](before|after)$/i;
/** `007_` from DumpIR and TileLang, `gemm-2-` by hand, `debug-` from MLC. */
const PREFIX = /^(\d+[-_. ]+|[a-z]+[-_]\d+[-_]+|debug-)(?=.)/i;

const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1);
const compareText = (a: string, b: string) => Number(a > b) - Number(a < b);

/** Runs of digits count as numbers, whatever the locale. */
function compareNaturally(a: string, b: string): number {
  const [left, right] = [a, b].map((text) => text.toLowerCase().split(/(\d+)/));
  for (let i = 0; i < Math.min(left.length, right.length); i++) {
    const order =
      i % 2 ? Number(BigInt(left[i]) - BigInt(right[i])) : compareText(left[i], right[i]);
    if (order !== 0) return order;
  }
  return left.length - right.length || compareText(a, b);
}

/** MLC ends `debug-phase0`, `debug-phase1`, … with `debug-final`. */
const isFinal = (step: string) => /^(debug-)?final$/i.test(baseName(step));

function parse(file: string) {
  const [, stem, extension] = NOT_A_DUMP.test(baseName(file)) ? [] : (FORM.exec(file) ?? []);
  if (stem === undefined) return [];
  const [step, before] = [stem.replace(SIDE, ''), SIDE.exec(stem)?.[1].toLowerCase() === 'before'];
  const side = /^(before|after)$/i.test(baseName(stem)) ? baseName(stem).toLowerCase() : '';
  // A bare `before` goes ahead of a bare `after`.
  const key = side === 'before' ? `${stem.slice(0, -side.length)}after` : step;
  const rank = EXTENSIONS.indexOf(extension.toLowerCase());
  return [{ file, stem, step, key, before, early: before || side === 'before', rank }];
}

/** TileLang keeps a folder for each phase, and may count its passes across all of them. */
function isCountedThroughout(steps: readonly string[]): boolean {
  const distinct = [...new Set(steps)];
  const numbers = new Set(distinct.map((step) => parseInt(baseName(step), 10)));
  return numbers.size === distinct.length && !numbers.has(NaN);
}

/**
 * The stages among `files`, which are paths within one folder, with `/` between their parts.
 * Subfolders count only if the folder has no dump of its own.
 * @deprecated Use `tracePasses`, whose `steps` name each pass and its file.
 */
export function passStages(files: readonly string[]): Stage[] {
  if (!Array.isArray(files) || files.some((file) => typeof file !== 'string')) {
    throw badArgument('the files', 'an array of names', files);
  }
  const all = files.flatMap(parse).filter(({ file }) => file.split('/').length <= 2);
  const own = all.filter(({ file }) => !file.includes('/'));
  const found = own.length > 0 ? own : all;
  const sortKey = isCountedThroughout(found.map(({ step }) => step)) ? baseName : String;
  found.sort(
    (a, b) =>
      Number(isFinal(a.step)) - Number(isFinal(b.step)) ||
      compareNaturally(sortKey(a.key), sortKey(b.key)) ||
      Number(b.early) - Number(a.early) ||
      a.rank - b.rank ||
      compareText(a.file, b.file),
  );
  const stages = new Map<string, Stage>();
  for (const { file, stem, step, before } of found) {
    const pass = baseName(step).replace(PREFIX, '');
    stages.set(stem, { pass, before, files: [...(stages.get(stem)?.files ?? []), file] });
  }
  return [...stages.values()];
}

/** Such a file was surely meant as a dump, whatever it holds. */
export function isNumbered(file: string): boolean {
  return /\d/.test(baseName(file));
}
