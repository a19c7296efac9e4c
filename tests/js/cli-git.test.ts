import { execFileSync } from 'node:child_process';
import { chmodSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf, script } from './passes-support.js';
import { CLI, exampleText, runCli } from './support.js';

/** What real git prints for `edit`, with irlens as its external diff. It throws if git gives up. */
function gitDiff(files: Record<string, string>, edit: (path: (name: string) => string) => void) {
  const cwd = folderOf(files);
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_EXTERNAL_DIFF: `"${process.execPath}" "${CLI}" diff`,
  };
  const git = (...args: string[]) => execFileSync('git', args, { cwd, env, encoding: 'utf8' });
  git('init', '--quiet');
  git('add', '.');
  const tree = git('write-tree').trim();
  edit((name) => join(cwd, name));
  git('add', '.');
  return git('diff', '--cached', '--find-renames', tree);
}

test('git goes on after a file that differs, whatever its name', () => {
  const output = gitDiff({ '-x.json': exampleText('before'), 'z.py': script({ f: 1 }) }, (path) => {
    writeFileSync(path('-x.json'), exampleText('after'));
    writeFileSync(path('z.py'), script({ f: 37 }));
  });
  expect(output).toMatch(
    /^a\/-x\.json and b\/-x\.json: [^]*0\.25[^]*^a\/z\.py and b\/z\.py: [^]*= 37/m,
  );
});

test('an added or deleted file is compared with an empty side', () => {
  const output = gitDiff({ 'old.json': exampleText('before') }, (path) => {
    rmSync(path('old.json'));
    writeFileSync(path('new.py'), script({ f: 37 }));
  });
  expect(output).toMatch(/^\/dev\/null and b\/new\.py: [^]*\+ +A\[0\] = 37/m);
  expect(output).toMatch(/^a\/old\.json and \/dev\/null: [^]*removed[^]*leaky_relu/m);
  expect(output).not.toContain('compared by lines');
});

test('a rename shows both paths, and a change of mode is not lost', () => {
  const output = gitDiff({ 'a.py': script({ f: 1 }) }, (path) => {
    renameSync(path('a.py'), path('b.py'));
    chmodSync(path('b.py'), 0o755);
  });
  expect(output).toContain('mode 100644 → 100755');
  expect(output).toContain('a/a.py and b/b.py: ');
});

test('a file that is no dump gets a diff of its lines', () => {
  const output = gitDiff({ 'notes.md': 'one\n' }, (path) =>
    writeFileSync(path('notes.md'), 'two\n'),
  );
  expect(output).toMatch(/^a\/notes\.md: .*compared by lines\n[^]*^-one\n\+two\n$/m);
});

test('seven files are a mistake, and no call from git', () => {
  expect(runCli(['diff', ...'abcdefg'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('expected two files, found 7'),
  });
});
