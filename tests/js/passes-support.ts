// Tiny modules, and folders of them.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** What a kernel stores, or its statements. */
export type Kernels = Record<string, number | string[]>;

/** A module of kernels, each of which stores its number. */
export function script(kernels: Kernels): string {
  const functions = Object.entries(kernels).map(([name, body]) => {
    const lines = typeof body === 'number' ? [`A[0] = ${body}`] : body;
    const header = `    @T.prim_func\n    def ${name}(A: T.Buffer((4,), "int32")):\n`;
    return header + lines.map((line) => `        ${line}\n`).join('');
  });
  return `@I.ir_module\nclass Module:\n${functions.join('\n') || '    pass\n'}`;
}

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

export function folderOf(files: Record<string, string | Uint8Array>): string {
  const folder = mkdtempSync(join(tmpdir(), 'irlens-passes-'));
  folders.push(folder);
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

/** A pass's name as `dump_passes` writes it, with the module at that point. */
export type Dumps = [pass: string, kernels: Kernels][];

export const filesOf = (dumps: Dumps): Record<string, string> =>
  Object.fromEntries(
    dumps.map(([pass, kernels], i) => [
      `${String(i).padStart(4, '0')}_${pass}.py`,
      script(kernels),
    ]),
  );
