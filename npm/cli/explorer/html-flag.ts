// `--html FILE`: a comparison that also writes its report.
import { statSync } from 'node:fs';
import { saveBytes, type Value } from 'irlens';
import { UsageError } from '../errors.js';
import type { FlagSpecs, FlagValues } from '../flags.js';
import { splitPick } from '../input.js';
import { type Caveats, comparePair, type PAIR_FLAGS } from '../pair.js';
import type { WORKLOAD_FLAGS } from '../workload-flag.js';
import { readPayload } from './site.js';
import { writeReport } from './write-report.js';

export const HTML_FLAGS = {
  html: { type: 'string', placeholder: 'FILE', help: 'write a report that opens offline' },
} as const satisfies FlagSpecs;

function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) =>
    statSync(path, { bigint: true, throwIfNoEntry: false }),
  );
  return first?.isFile() === true && first.dev === second?.dev && first.ino === second.ino;
}

export function checkReportPath(html: string, inputs: readonly (string | undefined)[]): void {
  if (html === '-') throw new UsageError("option '--html' needs the name of a file");
  if (inputs.some((file) => file !== undefined && isSameFile(splitPick(file).file, html))) {
    throw new UsageError(`the report would overwrite its input ${html}`);
  }
}

/** What the flags keep of the two files, if that is not all. */
function extractOf(flags: FlagValues<typeof PAIR_FLAGS & typeof WORKLOAD_FLAGS>) {
  const parts = [
    ...(flags.function ? [`the functions matching ${flags.function.join(' or ')}`] : []),
    ...(flags.workload ? [flags.workload.map((index) => `workload ${index}`).join(' and ')] : []),
  ];
  return parts.join(' in ') || undefined;
}

/** `comparePair`, and then the report if one is asked for. */
export async function compareAndReport<T>(
  files: readonly string[],
  flags: FlagValues<typeof PAIR_FLAGS & typeof HTML_FLAGS & typeof WORKLOAD_FLAGS>,
  compare: (lhs: Value, rhs: Value, caveats: Caveats) => T,
): Promise<T> {
  const { html } = flags;
  if (html === undefined) return comparePair(files, flags, compare);
  checkReportPath(html, [...files, flags.schema]);

  const extract = extractOf(flags);
  const payload = await readPayload(files, flags);
  const contents = new Map(payload.contents);
  const result = await comparePair(files, flags, (lhs, rhs, caveats) => {
    const sides = [lhs, rhs] as const;
    if (extract !== undefined) {
      payload.launch.files.forEach(({ address }, i) => contents.set(address, saveBytes(sides[i])));
    }
    return compare(...sides, caveats);
  });
  const kept = payload.launch.files.map((file) => ({ ...file, extract }));
  await writeReport(html, { launch: { ...payload.launch, files: kept }, contents });
  return result;
}
