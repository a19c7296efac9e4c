import { truncateSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { load, loadFile, save, Tensor } from 'irlens';
import { inChild, runNode, scratchFolder } from './child.js';
import {
  array,
  examplePath,
  expectSame,
  graph,
  int,
  loadNodes,
  refusal,
  CLI,
  string,
} from './support.js';

const scratch = scratchFolder();
const MIB = 2 ** 20;
const SMALL_WASM = '--wasm-max-mem-pages=768';
const SMALL_HEAP = '--max-old-space-size=48';

function written(name: string, contents: string | Uint8Array): string {
  writeFileSync(scratch(name), contents);
  return scratch(name);
}

function sparse(name: string, size: number): string {
  truncateSync(written(name, '{"nodes":'), size);
  return scratch(name);
}

function expectOneLine(flags: string[], args: string[], cause: RegExp): void {
  const { status, stderr } = runNode([...flags, CLI, ...args]);
  expect(stderr).toMatch(/^irlens: .*\n$/);
  expect(stderr).toMatch(cause);
  expect(status).toBe(2);
}

describe('a limit', () => {
  test('refuses a file of 2 GiB, or of a terabyte, from its size', () => {
    for (const size of [2 ** 31, 2 ** 40]) {
      const file = sparse('huge.json', size);
      const { code, message } = refusal(() => loadFile(file));
      expect([code, message]).toEqual(['limit', `${file}: it is larger than the limit of 2 GiB`]);
      expectOneLine([], ['hash', file], /limit of 2 GiB/);
    }
  });

  test('refuses a gzip bomb without unzipping it all', () => {
    const member = gzipSync(Buffer.alloc(16 * MIB, ' '));
    const file = written('bomb.json.gz', Buffer.concat(Array(200).fill(member)));
    const [code, held] = inChild((irlens, path) => {
      try {
        return irlens.loadFile(path);
      } catch (error) {
        return [error.code, process.memoryUsage().rss];
      }
    }, file);
    expect(code).toBe('limit');
    expect(held).toBeLessThan(768 * MIB);
  });

  test('refuses 600 MB of text from its size, with no room to read it', () => {
    truncateSync(written('long.py', '\n@T.prim_func\n'), 600e6);
    expectOneLine([SMALL_WASM], ['hash', scratch('long.py')], /long\.py: .*limit of 512 MiB/);
    expectOneLine([SMALL_WASM], ['hash', sparse('long.json', 600e6)], /out of memory/);
  });

  test('leaves room for weights that zip a thousand times', () => {
    const zeros = Tensor.from(new Float32Array(4 * MIB));
    expectSame(load(gzipSync(save(zeros))), zeros);
  });

  test('refuses a tensor that is far larger than its data', () => {
    const withDimension = (size: bigint, lanes: number) => {
      const file = JSON.parse(save(Tensor.from(new Int8Array(60_000))));
      const bytes = Buffer.from(file.nodes[0].data, 'base64');
      bytes.writeUInt16LE(lanes, 30);
      bytes.writeBigUInt64LE(size, 32);
      return () => loadNodes({ ...file.nodes[0], data: bytes.toString('base64') });
    };
    expect(withDimension(60_000n, 4)().data).toHaveLength(240_000);
    expect(refusal(withDimension(60_000n, 32_000)).code).toBe('limit');
    expect(refusal(withDimension(2n ** 38n, 1)).code).toBe('bad-tensor');
    expect(refusal(withDimension(2n ** 62n, 1)).code).toBe('bad-tensor');
  });

  test('keeps one file from using up the types of the process', () => {
    const keys = Array.from({ length: 10_001 }, (_, i) => `many.T${i}`);
    const irlens_types = keys.map((key) => ({ key, kind: 'tree', fields: [] }));
    const dump = JSON.stringify({ root_index: 0, nodes: [int(1)], metadata: { irlens_types } });
    expect(refusal(() => load(dump)).message).toMatch(/limit of 10000 types/);
    const types = Object.fromEntries(keys.map((key) => [key, {}]));
    const schema = { format: 'irlens-schema', version: 1, tvm_version: '0.27.0', types };
    expect(refusal(() => load(graph([int(1)]), { schema })).message).toMatch(
      /limit of 10000 types/,
    );
  });
});

test('long UTF-16 keeps its pairs and inner marks', () => {
  for (const lead of ['', 'x']) {
    const text = lead + '😀\ufeff😀'.repeat(100_000);
    expect(load(Buffer.from(graph([string(text)]), 'utf16le')) === text).toBe(true);
  }
});

/** Each job's error code, and then whether an earlier value and a new load still work. */
function underCap(irlens, { jobs, before, big, wide, deep, text }) {
  const earlier = irlens.loadFile(before);
  const printed = irlens.print(earlier);
  const weights = (size) => irlens.Tensor.from(new Uint8Array(size * 2 ** 20));
  const numbers = (count, from) => Array.from({ length: count }, (_, i) => from + i);
  const actions = {
    load: () => irlens.loadFile(big),
    equal: () => irlens.structuralEqual(...[0, 1].map(() => Array(8).fill(8).map(weights))),
    diff: () => irlens.diff(numbers(1e6, 0), numbers(1e6, 2e6)),
    print: () => irlens.print(numbers(2e6, 0)),
    save: () => irlens.saveBytes(weights(12)),
    map: () =>
      irlens.structuralMap([1], [['int', () => Array(8).fill(8).map(weights)]], { order: 'pre' }),
    'read a wide array': () => irlens.loadFile(wide),
    'walk a deep value': () => irlens.structuralWalk(irlens.loadFile(deep), () => undefined),
    'map a deep value': () => irlens.structuralMap(irlens.loadFile(deep), [['int', (n) => n + 1]]),
    'read a long string': () => irlens.loadFile(text),
    'save to a string': () => irlens.save(weights(40)),
  };
  return jobs.map((job) => {
    let code = 'no error';
    try {
      actions[job]();
    } catch (error) {
      code = error instanceof irlens.IrlensError ? error.code : String(error);
    }
    const works =
      irlens.print(earlier) === printed && irlens.structuralEqual(earlier, irlens.loadFile(before));
    return [job, code, works];
  });
}

describe('out of memory', () => {
  const files = { before: examplePath('before'), big: '', wide: '', deep: '', text: '' };
  beforeAll(() => {
    files.big = sparse('big.json', 100 * MIB);
    files.wide = written('wide.json', graph([int(1), { ...array(), data: Array(8e6).fill(0) }]));
    files.text = written('text.json', graph([string('x'.repeat(60 * MIB))]));
    const links = Array.from({ length: 400_000 }, (_, i) => ({
      type: 'test.Link',
      data: { next: i },
    }));
    const irlens_types = [
      { key: 'test.Link', kind: 'tree', fields: [{ name: 'next', role: 'use' }] },
    ];
    const dump = {
      root_index: links.length,
      nodes: [int(1), ...links],
      metadata: { irlens_types },
    };
    files.deep = written('deep.json', JSON.stringify(dump));
  });

  test.each([
    [SMALL_WASM, ['load', 'equal', 'diff', 'print', 'save', 'map']],
    [
      SMALL_HEAP,
      [
        'read a wide array',
        'walk a deep value',
        'map a deep value',
        'read a long string',
        'save to a string',
      ],
    ],
  ])('with %s is an IrlensError, and the library goes on', (flag, jobs) => {
    expect(inChild(underCap, { jobs, ...files }, [flag])).toEqual(
      jobs.map((job) => [job, 'out-of-memory', true]),
    );
  });

  test('is not caused by what the core has cached', () => {
    const loads = inChild(
      (irlens, file) => Array.from({ length: 12 }, () => irlens.loadFile(file).length),
      written('bytes.json', save(new Uint8Array(5 * MIB))),
      ['--wasm-max-mem-pages=640'],
    );
    expect(loads).toEqual(Array(12).fill(5 * MIB));
  });

  test('ends a command with one line and status 2', () => {
    expectOneLine([SMALL_WASM], ['equal', files.big, files.big], /big\.json: out of memory/);
    expectOneLine([SMALL_HEAP], ['print', files.wide], /out of memory/);
    expectOneLine(['--wasm-max-mem-pages=16'], ['hash', files.before], /memory/);
  });
});
