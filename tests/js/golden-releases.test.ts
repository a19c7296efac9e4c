// Stored fingerprints depend on the built-in schemas; see docs/reference/compatibility.md.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtInReleases } from 'irlens';
import { goldenText } from './golden-values.js';
import { ROOT } from './support.js';

const frozen = JSON.parse(goldenText('releases.json'));

function resolved(name: string): any {
  const file = name === 'script' ? 'script-schema.json' : `schemas/${name}.json`;
  const { base, types, ...header } = JSON.parse(
    readFileSync(join(ROOT, 'src/families/tvm', file), 'utf8'),
  );
  const inherited = base === undefined ? { types: {} } : resolved(base);
  const entries = Object.entries({ ...inherited.types, ...types }).filter(
    ([, type]) => type !== null,
  );
  return { ...(header.tvm_version ? header : inherited), types: Object.fromEntries(entries) };
}

/** A field's type only checks a dump, unless it says how to read a value or makes it a float. */
function withoutCheck({ type, ...field }: any) {
  return field.inline || JSON.stringify(type ?? '').includes('"float"')
    ? { ...field, type }
    : field;
}

/** Blind to the order of keys, and to how the schema is divided among bases. */
function digestOf(name: string): string {
  const text = JSON.stringify(resolved(name), (key, value) => {
    if (Array.isArray(value)) return key === 'fields' ? value.map(withoutCheck) : value;
    if (value === null || typeof value !== 'object') return value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}

const names = [...builtInReleases(), 'script'];

test.each(names)('the types of %s compare as they did', (name) => {
  expect(digestOf(name)).toBe(frozen[name]);
});

test('no release has been dropped', () => {
  expect(names).toEqual(expect.arrayContaining(Object.keys(frozen)));
});
