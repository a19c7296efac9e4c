// The first inputs of each target, cut from the examples and fixtures. Small ones run quicker.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as irlens from 'irlens';
import { add, lambda } from '../../examples/lambda.mjs';
import { root } from '../../scripts/lib/paths.mjs';
import { sourceFiles } from '../../scripts/lib/source-files.mjs';
import { dice, randomModule } from '../oracle/mlir-programs.mjs';

const { Dict, float, functions, List, load, Node, print, save, structuralWalk, Tensor } = irlens;

const read = (file) => readFileSync(join(root, file));
const loadAll = (...folders) =>
  sourceFiles(/\.json\.gz$|(dumps|tuples)\/.*\.json$/, folders).map((file) => load(read(file)));
const upTo = (size, texts) => [...new Set(texts)].filter((text) => text.length <= size);

/** The first node of each type in `value`. */
function samplesOf(value) {
  const byType = new Map();
  const note = (node) => {
    if (!byType.has(node.typeKey)) byType.set(node.typeKey, node);
  };
  structuralWalk(value, [[Node, note]]);
  return [...byType.values()];
}

/** What TVM's own dumps rarely hold. */
function plainValues() {
  const tensor = new Tensor({ data: new Float32Array([1, NaN, 3, 4]), shape: [2, 2] });
  const term = lambda('x', (x) => add(x, new Map([[x, tensor]])));
  const scalars = [null, true, 2n ** 70n, float(1), 'é\n', new Uint8Array(60)];
  const small = [
    new irlens.Shape([2, 3]),
    new irlens.DataType('int4x2'),
    new irlens.StructuralKey(1),
  ];
  return [term, new List([...scalars, ...small]), new Dict([[term, tensor]])];
}

/** The built-in schema `name` with no base, and with only the types that `dump` needs. */
function schemaFor(name, dump) {
  const chain = [];
  for (let next = name; next; next = chain[0].base) {
    chain.unshift(JSON.parse(read(`src/families/tvm/schemas/${next}.json`)));
  }
  const all = Object.assign({}, ...chain.map((file) => file.types));
  const types = {};
  for (const used of Object.keys(all).filter((key) => dump.includes(`"${key}"`))) {
    for (let key = used; key; key = all[key].parent) types[key] = all[key];
  }
  return JSON.stringify({ ...chain.at(-1), base: undefined, types });
}

function schemaSeeds(dumps) {
  const releases = irlens.builtInReleases();
  const seeds = dumps.flatMap((dump) => {
    const release = /"tvm_version": ?"(\d+\.\d+)/.exec(dump)[1];
    return releases.includes(release) ? [`${schemaFor(release, dump)}\0${dump}`] : [];
  });
  const tile = { kind: 'tree', fields: [{ name: 'size', inline: true, type: 'int' }] };
  const schema = { format: 'irlens-schema', version: 1, base: '0.7', types: { Tile: tile } };
  const nodes = [{ type_key: '' }, { type_key: 'Tile', attrs: { size: '4' } }];
  return [...seeds, `${JSON.stringify(schema)}\0${JSON.stringify({ root: 1, nodes })}`];
}

function mlirSeeds() {
  const random = dice(1);
  const files = sourceFiles(/\.(mlir|log)$/, ['examples/mlir', 'tests/fixtures/mlir']);
  const texts = files.map((file) => String(read(file)));
  const parts = texts
    .flatMap((text) => irlens.splitLog(text))
    .map(({ bytes }) => String(Buffer.from(bytes)));
  return upTo(8000, [
    ...texts,
    ...parts,
    ...Array.from({ length: 12 }, () => randomModule(random, 1)),
  ]);
}

/** @returns {Record<string, string[]>} by target */
export function makeSeeds() {
  const fixtures = ['legacy', 'recursion', 'releases'].map((name) => `tests/fixtures/${name}`);
  const values = loadAll('examples', ...fixtures);
  const modules = values.filter((value) => value.typeKey?.endsWith('IRModule'));
  const members = modules.flatMap((module) => [...functions(module).values()]);
  const scripts = upTo(
    4000,
    [...values, ...members].map((value) => print(value)),
  );
  const dumps = [
    ...upTo(25_000, modules.map(save)),
    ...upTo(8000, members.map(save)),
    ...upTo(2500, values.flatMap(samplesOf).map(save)),
  ];
  const isLegacy = (dump) => dump.includes('"type_key"');
  const workloads = [
    ...loadAll('tests/fixtures/databases').flat(),
    ...modules.map((module) => ({ hash: 1n, module })),
  ];
  const lines = upTo(
    22_000,
    workloads.map((workload) => save([workload])),
  );
  lines.sort((a, b) => a.length - b.length);
  return {
    json_graph: [
      ...dumps.filter((dump) => !isLegacy(dump)),
      ...plainValues().map(save),
      ...upTo(
        8000,
        scripts.filter((text) => text.includes('@T.')).map((text) => save(load(text))),
      ),
    ],
    legacy_graph: dumps.filter(isLegacy),
    mlir: mlirSeeds(),
    schema: schemaSeeds(upTo(7000, dumps)),
    script: [...scripts, String(read('tests/fuzz/handwritten.txt'))],
    workloads: [...lines, lines[0] + lines[1] + lines[0]],
  };
}

/** The words that the readers and the printer look for, in libFuzzer's dictionary format. */
export function makeDictionary() {
  const sources = sourceFiles(/\.(cc|h)$/, ['src']).map((file) => String(read(file)));
  const words = sources.flatMap((text) => text.match(/"[\w.-]{2,40}"(?<!\.h")/g) ?? []);
  const versions = irlens.builtInReleases().map((name) => `"${name.split('-')[0]}.dev0"`);
  const marks = [
    '\\\\u0000',
    '\\\\ud800',
    '\\x1b[0m',
    '\\xef\\xbb\\xbf',
    "'''",
    '->',
    '**',
    ' if ',
    ' for ',
  ];
  return [...new Set([...words, ...versions, ...marks.map((mark) => `"${mark}"`)])].join('\n');
}
