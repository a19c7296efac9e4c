import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const CMAKE = `irlens_folder(graph)
irlens_folder(diff graph)
irlens_folder(families/a graph)
irlens_folder(families/b graph)
irlens_folder(api diff families/a families/b)`;

/** Takes the includes of each file. Jest cannot load the script, which is an ES module. */
function faultsOf(includes: Record<string, string[]>): string[] {
  const script = pathToFileURL(join(__dirname, '../../scripts/lib/include-layers.mjs')).href;
  const files = Object.entries(includes).map(([path, names]) => [
    path,
    names.map((name) => `#include "${name}"\n`).join(''),
  ]);
  const program = `import { findIncludeFaults } from ${JSON.stringify(script)};
    const files = new Map(${JSON.stringify(files)});
    console.log(JSON.stringify(findIncludeFaults(${JSON.stringify(CMAKE)}, files)));`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', program]);
  return JSON.parse(output.toString()) as string[];
}

test('a folder may include only what its list leads to', () => {
  expect(
    faultsOf({
      'src/graph/g.h': [],
      'src/diff/d.h': ['graph/g.h'],
      'src/families/a/a.h': ['graph/g.h', 'diff/d.h'],
      'src/families/b/b.h': ['../a/a.h'],
      'src/api/api.h': ['graph/g.h', 'families/a/a.h'],
      'src/new/n.h': [],
      'bindings/b.cc': ['api/api.h', 'families/b/b.h'],
    }),
  ).toEqual([
    'src/families/a/a.h may not include src/diff/d.h',
    'src/families/b/b.h may not include src/families/a/a.h',
    'src/new/n.h: its folder has no irlens_folder line in CMakeLists.txt',
    'bindings/b.cc may not include src/families/b/b.h',
  ]);
});

test('a circle within one folder is named', () => {
  expect(
    faultsOf({
      'src/graph/user.cc': ['graph/a.h'],
      'src/graph/a.h': ['graph/b.h'],
      'src/graph/b.h': ['graph/a.h'],
    }),
  ).toEqual(['a circle: src/graph/a.h -> src/graph/b.h -> src/graph/a.h']);
});
