import {
  builtInReleases,
  diff,
  diffView,
  formatDiff,
  isDatabase,
  labelWorkloads,
  load,
  type Loaded,
  loadFile,
  repeatedWorkloads,
  save,
  saveBytes,
  structuralHash,
  structuralMap,
} from 'irlens';
import { databasePath, databaseText, framed, lineOf } from './database-support.js';
import { examplePath, exampleText, graph, int, refusal } from './support.js';

const text = databaseText('before-0.27');
const lines = text.trimEnd().split('\n');
const [before, after, older] = ['before-0.27', 'after-0.27', 'before-0.25'].map((name) =>
  loadFile(databasePath(name)),
);
const hashesOf = (database: Loaded) => database.map(({ hash }: Loaded) => hash);
const pairsOf = (a: Loaded, b: Loaded) =>
  diff(a, b).workloads?.map(({ status, lhs, rhs }) => [status, lhs?.index, rhs?.index]);

describe('loading', () => {
  test('gives plain rows with the hashes that TVM stored', () => {
    expect(before).toHaveLength(4);
    for (const row of [...before, ...older]) {
      expect(row).toStrictEqual({ hash: structuralHash(row.module), module: row.module });
    }
  });

  test.each([
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['blank lines', `\n \n${text.replaceAll('\n', '\n\n')}`],
    ['a byte order mark', `\ufeff${text}`],
    ['spaces', text.replaceAll(',', ' , ').replaceAll('[', '[ ')],
    ['no last newline', text.trimEnd()],
    ['escaped slashes', text.replaceAll('/', '\\/')],
    ['hashes without quotes', text.replace(/"(\d+)"/g, '$1')],
    ['UTF-16', Buffer.from(text, 'utf16le')],
  ])('reads a file with %s', (_, input) => {
    expect(hashesOf(load(input))).toEqual(hashesOf(before));
  });

  test('reads a signed hash as its bits', () => {
    expect(load(lineOf(exampleText('before'), -2))[0].hash).toBe(2n ** 64n - 2n);
  });

  test('a blank line counts as a line, but not as a workload', () => {
    expect(labelWorkloads(load(`${lines[0]}\n\n${lines[1]}`))).toMatchObject([
      { index: 0, line: 1, description: 'matmul: float32 [8,16] [16,32] [8,32]' },
      { index: 1, line: 3, description: 'scale: float32 [64] [64]' },
    ]);
  });

  test('each row keeps its own release, and is saved in it', () => {
    const mixed = load(databaseText('before-0.25') + text);
    for (const rows of [mixed, load(save(mixed)), load(saveBytes(mixed))]) {
      expect([rows[0], rows[4]].map(({ module }) => module.schema.release)).toEqual([
        '0.25',
        '0.27',
      ]);
      expect(rows.map(({ module }: Loaded) => structuralHash(module))).toEqual(hashesOf(mixed));
      expect(hashesOf(rows)).toEqual(hashesOf(mixed));
    }
  });

  test('rows are still whole after the core has dropped them', () => {
    const rows = load(text);
    const filler = graph([{ type: 'ffi.String', data: 'x'.repeat(8 << 20) }]);
    for (let i = 0; i < 12; i++) load(filler);
    expect(structuralHash(rows[2].module)).toBe(rows[2].hash);
    expect(structuralHash(rows[0].module)).toBe(rows[0].hash);
  });

  test.each([
    ['cut inside the data', lines[1].slice(0, 500), 'syntax', /ends the string/],
    ['without its bracket', lines[1].slice(0, -1), 'syntax', /expected '\]'/],
    ['with only a hash', '["12",', 'syntax', /base64 data/],
    ['of other text', '<<<<<<< HEAD', 'syntax', /a workload/],
    ['with too large a hash', lineOf('{}', 2n ** 64n), 'bad-value', /64-bit/],
    ['with bad base64', '["1","AA!A"]', 'bad-value', /character 3/],
    ['with no data', '["1",""]', 'bad-value', /too short/],
    [
      'with a wrong length',
      `["1","${framed('{"a":1234}').slice(0, -4)}"]`,
      'bad-value',
      /length as 10/,
    ],
    ['with a cut graph', lineOf('{\n\n"nodes":['), 'syntax', /in its graph, line 3/],
    ['with a script', lineOf('x = 1'), 'unknown-format', /JSON graph/],
    ['with no module', lineOf(graph([int(1)])), 'bad-graph', /IRModule/],
    ['with an unknown type', lineOf(graph([{ type: 'x.Y', data: {} }])), 'unknown-type', /x\.Y/],
  ])('a line %s is reported by its number', (_, bad, code, cause) => {
    const error = refusal(() => load(`${lines[0]}\n${bad.trimEnd()}\n${lines[2]}\n`));
    expect(error).toMatchObject({ code, line: 2, message: expect.stringMatching(/^line 2\b/) });
    expect(error.message).toMatch(cause);
  });

  test('a file whose first line is damaged is still a database', () => {
    expect(refusal(() => load(text.slice(100))).message).toMatch(/^line 1.*a workload/);
  });

  test('tuning records point to the workload file', () => {
    const { code, message } = refusal(() => load('[0,[[[],[]],[0.5],null,null]]\n'));
    expect(code).toBe('unknown-format');
    expect(message).toMatch(/tuning record.*database_workload\.json/);
  });
});

describe('the option "release"', () => {
  test('chooses a built-in schema', () => {
    const ambiguous = graph([
      { type: 'None' },
      { type: 'ir.TupleType', data: { span: 0, fields: 2 } },
      { type: 'ffi.Array', data: [] },
    ])
      .replace('"root_index":2', '"root_index":1')
      .replace(/,"metadata":.*\}\}$/, '}');
    for (const release of ['0.25', '0.27']) {
      expect(load(ambiguous, { release }).schema.release).toBe(release);
    }
    expect(refusal(() => loadFile(examplePath('before'), { release: '0.25' })).message).toMatch(
      /0\.25/,
    );
  });

  test.each(['9.9', 'script', ''])('lists the releases when given "%s"', (release) => {
    const { code, message } = refusal(() => load(text, { release }));
    expect(code).toBe('unknown-release');
    expect(message).toContain(builtInReleases().join(', '));
  });

  test('excludes a schema', () => {
    const options = { release: '0.27', schema: before[0].module.schema };
    expect(refusal(() => load(text, options)).code).toBe('bad-argument');
  });
});

describe('diff', () => {
  const EXPECTED = [
    ['same', 0, 3],
    ['changed', 1, 2],
    ['removed', 2, undefined],
    ['changed', 3, 1],
    ['added', undefined, 0],
  ];

  test('says which workloads are the same, changed, added and removed', () => {
    expect(pairsOf(before, after)).toEqual(EXPECTED);
    expect(diff(before, after)).toMatchObject({ equal: false, approximate: false });
  });

  test('pairs two releases alike, approximately', () => {
    expect(pairsOf(older, after)).toEqual(EXPECTED);
    expect(diff(older, before.toReversed())).toMatchObject({ equal: true, approximate: true });
    expect(diff([...older, ...before], [...before, ...older])).toMatchObject({
      equal: true,
      approximate: false,
    });
  });

  test('order and stored hashes do not count, but repeats do', () => {
    const restamped = before.map(({ module }: Loaded) => ({ hash: 0n, module })).toReversed();
    expect(diff(before, restamped)).toMatchObject({ equal: true, changes: [] });
    expect(pairsOf([before[0]], [before[0], before[0]])).toEqual([
      ['same', 0, 0],
      ['added', undefined, 1],
    ]);
    expect(pairsOf([before[0]], [])).toEqual([['removed', 0, undefined]]);
  });

  test('edited workloads with the same blocks pair by their shapes', () => {
    const edited = [before[3], before[0]].map(({ hash, module }) => ({
      hash,
      module: structuralMap(module, [['float', () => 1]]),
    }));
    expect(pairsOf([before[0], before[3]], edited)).toEqual([
      ['changed', 0, 1],
      ['changed', 1, 0],
    ]);
  });

  test('paths start at the databases', () => {
    const [edit, removal] = diff(before, after).changes;
    expect(edit).toMatchObject({ kind: 'changed', function: 'main', hidden: false });
    expect(String(edit.lhs)).toMatch(/^<root>\[1\]\["module"\]\.functions\["main"\]/);
    expect(String(edit.rhs)).toMatch(/^<root>\[2\]\["module"\]/);
    expect(removal).toMatchObject({ kind: 'removed', lhs: { value: before[2] }, rhs: null });
  });

  test('the text has each change under its workload, within one limit', () => {
    const view = diffView(before, after);
    expect(formatDiff(view)).toMatch(
      /\nworkload 1 → 2 \(line 2 → 3\) {2}scale[^]*T\.float32\(3\.0\)[^]*\nworkload 3 → 1/,
    );
    expect(formatDiff(view, { maxChanges: 1 })).toMatch(/… \d+ changes in other workloads$/);
  });

  test('other arrays keep their order', () => {
    expect(isDatabase([{ hash: 1n, module: 2 }])).toBe(false);
    expect(diff([1, 2], [2, 1]).equal).toBe(false);
    expect(diff([], []).workloads).toBeUndefined();
  });
});

test('repeated workloads are grouped by index', () => {
  const many = load(text.repeat(3));
  expect(repeatedWorkloads(before)).toEqual([]);
  expect(repeatedWorkloads(many)).toEqual([0, 1, 2, 3].map((i) => [i, i + 4, i + 8]));
  expect(refusal(() => repeatedWorkloads([1] as Loaded)).code).toBe('bad-argument');
});

test('a byte order mark inside a file is named', () => {
  const line = lineOf(exampleText('before'));
  expect(refusal(() => load(`${line}\ufeff${line}`)).message).toMatch(/^line 2.*\\ufeff/);
});

test('the paths into workloads that are compared as text keep their line and column', () => {
  const { changes, workloads } = diff(older, after);
  const { lhs, rhs } = workloads.find(({ status }) => status === 'changed');
  const [alone] = diff(older[lhs.index].module, after[rhs.index].module).changes;
  const { line, column } = alone.lhs;
  expect(line).toBeGreaterThan(1);
  const inWhole = changes.find((change) => change.lhs?.steps[0].key === lhs.index);
  expect([inWhole.lhs.line, inWhole.lhs.column]).toEqual([line, column]);
});
