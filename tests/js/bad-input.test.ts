import { gzipSync } from 'node:zlib';
import { load, loadFile, save } from 'irlens';
import {
  array,
  examplePath,
  exampleText,
  graph,
  int,
  map,
  NONE,
  refusal,
  string,
} from './support.js';

const text = exampleText('before');
const tensor = JSON.parse(save(Int32Array.of(1, 2, 3))).nodes.at(-1);
const shortData = Buffer.from(tensor.data, 'base64').subarray(0, -4).toString('base64');
const primType = (data: object) => graph([NONE, { type: 'ir.PrimType', data }]);

test.each<[string, any, object, RegExp]>([
  ['an empty file', '', { code: 'unknown-format' }, /empty/],
  ['other JSON', '{"a": 1}', { code: 'unknown-format' }, /nodes/],
  ['Relay text', 'def @main(%x) { %x }', { code: 'unknown-format' }, /Relay/],
  ['broken JSON', '{"nodes": [\n  {"type" 1}]}', { code: 'syntax', line: 2, column: 11 }, /:/],
  ['a truncated file', text.slice(0, 500), { code: 'syntax', line: 1 }, /end/],
  ['truncated gzip', gzipSync(text).subarray(0, 99), { code: 'bad-gzip' }, /truncated/],
  [
    'a cycle',
    graph([array(1), array(0)]),
    { code: 'cycle', nodeIndex: expect.any(Number) },
    /cycle/,
  ],
  ['an index past the end', graph([NONE, array(9)]), { code: 'bad-index', nodeIndex: 1 }, /9/],
  ['a negative index', graph([NONE, array(-1)]), { code: 'bad-index', nodeIndex: 1 }, /-1/],
  ['a bad root', JSON.stringify({ root_index: 5, nodes: [NONE] }), { code: 'bad-index' }, /root/],
  ['a key with no value', graph([int(1), map(0)]), { code: 'bad-graph', nodeIndex: 1 }, /key/],
  [
    'a short tensor',
    graph([{ ...tensor, data: shortData }]),
    { code: 'bad-tensor', nodeIndex: 0 },
    /12 bytes/,
  ],
  ['a missing field', primType({ span: 0 }), { code: 'bad-field', nodeIndex: 1 }, /dtype/],
  [
    'a wrongly typed field',
    graph([NONE, string('s'), { type: 'ir.PrimType', data: { span: 1, dtype: 'int8' } }]),
    { code: 'bad-field', nodeIndex: 2 },
    /span/,
  ],
  [
    'an unknown type',
    graph([{ type: 'my.Op', data: {} }]),
    { code: 'unknown-type', nodeIndex: 0 },
    /my\.Op/,
  ],
  [
    'an unknown release',
    text.replace('0.27.0.post1', '0.99.0'),
    { code: 'unknown-release' },
    /0\.99/,
  ],
  ['a parsed dump', JSON.parse(text), { code: 'bad-argument' }, /string or bytes/],
])('%s is refused with its name, its place and the cause', (_name, input, facts, cause) => {
  const error = refusal(() => load(input, { name: 'input.json' }));
  expect(error).toMatchObject(facts);
  expect(error.message).toMatch(/^input\.json: .*$/);
  expect(error.message.slice('input.json: '.length)).toMatch(cause);
});

test('a dump cut at any point is refused', () => {
  const whole = save({ a: [1, 0.5, 'é', Int8Array.of(1)] }).trimEnd();
  for (let end = 1; end < whole.length; end++) {
    expect(refusal(() => load(whole.slice(0, end))).code).toBe('syntax');
  }
});

test('a missing file is named', () => {
  expect(refusal(() => loadFile('absent.json'))).toMatchObject({
    code: 'io',
    message: 'absent.json: no such file or directory',
  });
});

test.each<any>([null, 'utf8', { scheme: '' }])('the load options %j are refused', (options) => {
  for (const action of [
    () => load(text, options),
    () => loadFile(examplePath('before'), options),
  ]) {
    expect(refusal(action)).toMatchObject({
      code: 'bad-argument',
      message: expect.stringMatching(/options must be an object|"scheme"/),
    });
  }
});
