// Files that start with a pass's header, as those of `--mlir-print-ir-tree-dir` do.
import type { Value } from '../../base/value.js';
import { splitLog } from '../load/programs.js';
import { print } from '../print/index.js';
import type { Stage } from './stages.js';

/**
 * Only the header inside such a file says whether it is a pass's input or its output. These are the
 * stages as their headers describe them, or undefined if the first has none.
 */
export async function withHeaders(
  stages: readonly Stage[],
  read: (file: string) => Value | Promise<Value>,
): Promise<Stage[] | undefined> {
  if (stages.length === 0 || !stages.every(({ files }) => files[0].endsWith('.mlir'))) return;
  const headerOf = async (file: string) => splitLog(print(await read(file))).at(0);
  const described: Stage[] = [];
  for (const stage of stages) {
    // A file that cannot be read is reported when its turn comes.
    const header = await headerOf(stage.files[0]).catch(() => null);
    if (header === undefined && described.length === 0) return;
    const { pass, before, failed } = header ?? {
      ...stage,
      before: described.at(-1)?.before ?? false,
    };
    described.push({ files: stage.files.slice(0, 1), pass, before, failed });
  }
  return described;
}
