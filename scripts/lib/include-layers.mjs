// Holds each #include of the C++ to the layering in CMakeLists.txt, and finds circles of includes.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { root } from './paths.mjs';
import { ScriptError } from './process.mjs';

/** The bindings may name the types of any other folder, but reach a family only through api/. */
const HIDDEN_FROM_BINDINGS = 'src/families/';

/**
 * For each folder of src/, those that it may use: itself, its own list, and their lists in turn.
 * @param {string} cmake the text of CMakeLists.txt, where a folder comes after those that it uses
 */
function layersOf(cmake) {
  /** @type {Map<string, Set<string>>} */
  const layers = new Map();
  for (const [, list] of cmake.matchAll(/^irlens_folder\(([^)]+)\)/gm)) {
    const [folder, ...used] = list.split(/\s+/);
    layers.set(folder, new Set([folder, ...used.flatMap((name) => [...(layers.get(name) ?? [])])]));
  }
  return layers;
}

/**
 * One circle, with its first file again at the end, or undefined.
 * @param {Map<string, string[]>} includes
 */
function findCircle(includes) {
  // A file that includes nothing that is left is in no circle.
  const left = new Set(includes.keys());
  const nextOf = (/** @type {string} */ file) => includes.get(file)?.find((to) => left.has(to));
  for (let size = Infinity; left.size < size;) {
    size = left.size;
    for (const file of left) if (nextOf(file) === undefined) left.delete(file);
  }
  /** @type {string[]} */
  const way = [];
  for (let file = [...left].at(0); file !== undefined; file = nextOf(file)) {
    if (way.includes(file)) return [...way.slice(way.indexOf(file)), file];
    way.push(file);
  }
  return undefined;
}

/**
 * @param {string} cmake the text of CMakeLists.txt
 * @param {Map<string, string>} files the text of each file of src/ and bindings/, by its path
 * @returns a line for each fault
 */
export function findIncludeFaults(cmake, files) {
  const layers = layersOf(cmake);
  const folderOf = (/** @type {string} */ path) =>
    [...layers.keys()].find((folder) => path.startsWith(`src/${folder}/`));
  const faults = [];
  /** @type {Map<string, string[]>} */
  const includes = new Map();
  for (const [path, text] of files) {
    const included = [...text.matchAll(/^\s*#\s*include\s*["<]([^">]+)[">]/gm)].flatMap(
      ([, name]) =>
        [posix.join(posix.dirname(path), name), posix.join('src', name), name].find((candidate) =>
          files.has(candidate),
        ) ?? [],
    );
    includes.set(path, included);
    const allowed = layers.get(folderOf(path) ?? '');
    if (allowed === undefined && path.startsWith('src/')) {
      faults.push(`${path}: its folder has no irlens_folder line in CMakeLists.txt`);
      continue;
    }
    for (const target of included) {
      const isAllowed =
        allowed?.has(folderOf(target) ?? '') ?? !target.startsWith(HIDDEN_FROM_BINDINGS);
      if (!isAllowed) faults.push(`${path} may not include ${target}`);
    }
  }
  const circle = findCircle(includes);
  return circle === undefined ? faults : [...faults, `a circle: ${circle.join(' -> ')}`];
}

export function checkIncludeLayers() {
  const read = (/** @type {string} */ path) => readFileSync(join(root, path), 'utf8');
  const paths = ['src', 'bindings'].flatMap((top) =>
    readdirSync(join(root, top), { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.(cc|h)$/.test(name))
      .map((name) => posix.join(top, name.replaceAll('\\', '/'))),
  );
  const files = new Map(paths.map((path) => [path, read(path)]));
  const faults = findIncludeFaults(read('CMakeLists.txt'), files);
  if (faults.length > 0) throw new ScriptError(faults.join('\n'));
  return Promise.resolve();
}
