import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { functions, init, load, loadFile, save, saveBytes, structuralEqual } from 'irlens';
import {
  array,
  example,
  examplePath,
  exampleText,
  expectSame,
  int,
  intImm,
  refusal,
} from './support.js';

const text = exampleText('before');
const parsed = JSON.parse(text);
const versionOf = (dump: string) => JSON.parse(dump).metadata.tvm_version;
const reversed = (value: any): any => {
  if (Array.isArray(value)) return value.map(reversed);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .reverse()
      .map(([key, item]) => [key, reversed(item)]),
  );
};

test.each<[string, any]>([
  ['as text', text],
  ['as an ArrayBuffer', Uint8Array.from(Buffer.from(text)).buffer],
  ['as a view into a larger buffer', Buffer.from(`xx${text}xx`).subarray(2, -2)],
  ['as text with a BOM', `\ufeff${text}`],
  ['in UTF-8 with a BOM', Buffer.from(`\ufeff${text}`)],
  ['in UTF-16LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['in UTF-16BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['in UTF-16 with no BOM', Buffer.from(text, 'utf16le')],
  ['re-indented', JSON.stringify(parsed, null, '\t')],
  ['with CRLF', JSON.stringify(parsed, null, 2).replaceAll('\n', '\r\n')],
  ['with its keys reordered', JSON.stringify(reversed(parsed))],
  ['gzipped', gzipSync(text)],
  ['in gzipped UTF-16', gzipSync(Buffer.from(`\ufeff${text}`, 'utf16le'))],
  ['without metadata', JSON.stringify({ ...parsed, metadata: undefined })],
])('a dump %s reads as the clean one', (_name, input) => {
  expectSame(load(input), example('before'));
});

test('UTF-16 with half a character is refused, since two such files would read alike', () => {
  const error = refusal(() => load(Buffer.from(save('@').replace('@', '\ud800'), 'utf16le')));
  expect([error.code, error.message]).toEqual(['syntax', expect.stringContaining('UTF-16')]);
});

test('a release with no schema yet is read with the one that its refusal asks for', () => {
  const stamped = JSON.stringify({ ...parsed, metadata: { tvm_version: '0.28.0' } });
  expect(refusal(() => load(stamped)).message).toContain('--release');
  expectSame(load(stamped, { release: '0.27' }), example('before'));
  expect(refusal(() => load(text, { release: '0.26' })).code).toBe('schema-mismatch');
});

test('nodes may refer to later nodes', () => {
  expect(load(JSON.stringify({ root_index: 0, nodes: [array(1), int(7)] }))).toEqual([7]);
});

test('loadFile takes a file URL', () => {
  expectSame(loadFile(pathToFileURL(examplePath('before'))), load(text));
});

test('init has nothing to do on Node', async () => {
  await expect(init()).resolves.toBeUndefined();
});

test.each([
  ['before', '0.27'],
  ['before-0.26', '0.26'],
  ['before-0.25', '0.25'],
])('%s is saved in its own release, %s, and reads back', (name, release) => {
  const module = example(name);
  const saved = save(module);
  expect(module.schema.release).toBe(release);
  expect(versionOf(saved).slice(0, 4)).toBe(release);
  expectSame(load(saved), module);
  expect(Buffer.from(saveBytes(module)).toString()).toBe(saved);
});

test('a plain value is saved as 0.27', () => {
  expect(versionOf(save([1]))).toMatch(/^0\.27/);
});

test('saving keeps what was shared', () => {
  const shared = [1];
  const [a, b] = load(save([shared, shared]));
  expect(a).toBe(b);
});

test("functions lists a module's functions by name, in order", () => {
  const module = example('before');
  const byName = functions(module);
  expect([...byName.keys()]).toEqual(['dense', 'leaky_relu', 'main']);
  expect(byName.get('dense')).toBe([...module.functions.values()][0]);
  expect(structuralEqual(byName.get('dense'), functions(example('after')).get('dense'))).toBe(true);
});

test('functions refuses anything but a module', () => {
  expect(refusal(() => functions(intImm(1))).message).toMatch(/IRModule.*ir\.IntImm/);
  expect(refusal(() => functions(null)).code).toBe('bad-argument');
});
