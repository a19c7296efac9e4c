// From the names of a folder's files to the stages of a compilation, in order.
import { badArgument } from '../../base/errors.js';
import { treeStages } from './mlir-tree.js';

/** One point of a compilation at which the program was dumped. */
export interface Stage {
  readonly pass: string;
  /** It is what the pass was given, not what the pass made. */
  readonly before: boolean;
  /** The forms in which it was dumped, the most exact first. */
  readonly files: readonly string[];
  /** How many passes were running around this one. Absent for none, or if that is unknown. */
  readonly depth?: number;
  /** Its header says that the pass failed. */
  readonly failed?: boolean;
}

const EXTENSIONS = ['json', 'py', 'tir', 'relax', 'tvmscript', 'script', 'mlir', 'txt'];
/** `x.show-meta.txt` is `x.txt` with its metadata. */
const FORM = new RegExp(`^(.+?)(?:[-_.]show[-_]meta)?\\.(${EXTENSIONS.join('|')})(?:\\.gz)?$`, 'i');
const NOT_A_DUMP = /^(\.|(readme|licen[cs]e|__init__)\b)/i;
const SCHEMA = /^(.*[-_.])?schema\./i;
const SIDE = /[-_.](before|after)$/i;
/** `007_` from DumpIR and TileLang, `gemm-2-` by hand, `debug-` from MLC. */
const PREFIX = /^(\d+[-_. ]+|[a-z]+[-_]\d+[-_]+|debug-)(?=.)/i;
/** `dump_passes` writes a dash for each pass around this one: `0007_--FuseOps`. */
const NESTING = /^\d{4,}_(-+)/;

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

/** A pass may well be called `attach_schema`. */
const isSkipped = (name: string) =>
  NOT_A_DUMP.test(name) || (SCHEMA.test(name) && !PREFIX.test(name));

function parse(file: string) {
  const [, stem, extension] = isSkipped(baseName(file)) ? [] : (FORM.exec(file) ?? []);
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

type Parsed = ReturnType<typeof parse>;

/** A folder's own files win over its subfolders, unless they are strays such as `notes.txt`. */
function chooseLevel(all: Parsed): Parsed {
  const own = all.filter(({ file }) => !file.includes('/'));
  const below = all.filter(({ file }) => file.includes('/'));
  const count = (found: Parsed) =>
    new Set(
      found.flatMap(({ stem, key }) => (/\d|after$|final$/i.test(baseName(key)) ? [stem] : [])),
    ).size;
  return own.length === 0 || (count(own) < 2 && count(below) > count(own)) ? below : own;
}

/**
 * The stages among `files`, which are paths within one folder, with `/` between their parts.
 * Subfolders count only if the folder has no trace of its own.
 * @deprecated Use `tracePasses`, whose `steps` name each pass and its file.
 */
export function passStages(files: readonly string[]): Stage[] {
  if (!Array.isArray(files) || files.some((file) => typeof file !== 'string')) {
    throw badArgument('the files', 'an array of names', files);
  }
  const tree = treeStages(files);
  if (tree) return tree;
  const found = chooseLevel(files.flatMap(parse).filter(({ file }) => file.split('/').length <= 2));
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
    const depth = NESTING.exec(baseName(step))?.[1].length;
    const forms = [...(stages.get(stem)?.files ?? []), file];
    stages.set(stem, { pass, before, files: forms, ...(depth && { depth }) });
  }
  return [...stages.values()];
}

/** Such a file was surely meant as a dump, whatever it holds. */
export function isNumbered(file: string): boolean {
  return /\d/.test(baseName(file));
}

/** `DumpIR` counts from zero in each run and clears nothing, so a second run mixes with the first. */
export function repeatedNumberWarnings(stages: readonly Stage[]): string[] {
  const owners = new Map<string, Stage>();
  const clashes: string[] = [];
  for (const stage of stages) {
    const number = /^(.*\/)?\d+(?=_\D)/.exec(stage.files[0] ?? '')?.[0];
    if (number === undefined) continue;
    const owner = owners.get(number) ?? stage;
    owners.set(number, owner);
    if (owner.pass !== stage.pass) clashes.push(`${owner.files[0]} and ${stage.files[0]}`);
  }
  if (clashes.length === 0) return [];
  const more = clashes.length > 1 ? ` (${clashes.length} such pairs)` : '';
  return [
    `${clashes[0]} have the same number${more}; if two runs wrote here, the wrong passes are ` +
      'blamed: empty the folder and dump again',
  ];
}
