// The folders that `--mlir-print-ir-tree-dir` writes: one for each operation, inside its parent's.
// `func_func_main/2_0_cse.mlir` is main's first dump after the module's dump number 2.

const DUMP = /^((?:\d+_)+)(.+)\.mlir$/;

/** Whether the dumps in a folder of this name may lie at any depth. */
export const isTreeRoot = (name: string): boolean => name.startsWith('builtin_module_');

/** In the order of time, as far as it is known. Undefined unless `files` are such a tree. */
export function treeStages(files: readonly string[]) {
  const dumps = files.flatMap((file) => {
    const folders = file.split('/');
    const [, counts, pass] = DUMP.exec(folders.pop()!) ?? [];
    return counts === undefined
      ? []
      : [{ file, pass, folders, counts: counts.split('_').slice(0, -1) }];
  });
  // The folder that was given is the root operation's, or the one around that.
  const fits = (extra: number) =>
    dumps.every(({ counts, folders }) => counts.length === folders.length + extra);
  const extra = [0, 1].find(fits);
  const isNested = dumps.some(({ counts, file }) => counts.length > 1 || isTreeRoot(file));
  if (extra === undefined || !isNested) return undefined;
  const keyOf = ({ counts, folders }: (typeof dumps)[number]) =>
    counts.map((count, i) => `${folders[i - extra] ?? ''}\0${count.padStart(10, '0')}`).join('\0');
  return dumps
    .map((dump) => ({ ...dump, key: keyOf(dump) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ file, pass }) => ({ pass, before: false, files: [file] }));
}
