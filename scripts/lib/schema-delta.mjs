// Shrinks an exported schema to its differences from a built-in one.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { root } from './paths.mjs';

/**
 * @typedef {{name: string, type?: unknown, optional?: boolean, default?: unknown}} Field
 * @typedef {{parent?: string, kind?: string, fields?: Field[]}} Entry
 * @typedef {Record<string, Entry>} Types
 */

// Builders, passes, their settings and the like are never part of a module.
const TOOL =
  /^(script|testing|attrs)\.|\.transform\.|^Diagnostic|^tl\.TileOperator$|^ir\.(AttrField|Argument)Info$/;

/** @param {string} name */
export function schemaFile(name) {
  return join(root, 'src/families/tvm/schemas', `${name}.json`);
}

/**
 * @param {string} name
 * @returns {Types}
 */
function builtInTypes(name) {
  const { base, types } = JSON.parse(readFileSync(schemaFile(name), 'utf8'));
  const entries = Object.entries({ ...(base && builtInTypes(base)), ...types });
  return Object.fromEntries(entries.filter(([, entry]) => entry !== null));
}

/**
 * @param {Types} types
 * @param {string} key
 */
function lineageOf(types, key) {
  const lineage = [key];
  for (let { parent } = types[key]; parent; parent = types[parent].parent) lineage.push(parent);
  return lineage;
}

/**
 * The keys of the types that a module can hold, with their ancestors.
 * @param {Types} types
 */
function irKeys(types) {
  return Object.keys(types)
    .filter((key) => types[key].kind !== undefined || key.startsWith('tl.'))
    .map((key) => lineageOf(types, key))
    .filter((lineage) => !lineage.some((key) => TOOL.test(key)))
    .flat();
}

/**
 * @param {Field} field
 * @returns {Field}
 */
function asOptional(field) {
  const container =
    Array.isArray(field.type) && { array: 'ffi.Array', map: 'ffi.Map' }[String(field.type[0])];
  return { ...field, optional: true, default: container ? [{ type: container, data: [] }] : null };
}

/**
 * The text of a schema file that states `exported` through `base`, one type a line.
 * @param {{types: Types}} exported
 * @param {{release: string, base: string, optional: Record<string, string[]>}} options
 */
export function formatDelta({ types, ...header }, { release, base, optional }) {
  const inherited = builtInTypes(base);
  const removed = irKeys(inherited).filter((key) => !(key in types));
  const keys = new Set([
    ...irKeys(types),
    ...Object.keys(inherited).filter((key) =>
      lineageOf(inherited, key).some((k) => removed.includes(k)),
    ),
  ]);
  const lines = [...keys].sort().flatMap((key) => {
    const entry = structuredClone(types[key]) ?? null;
    if (entry?.fields && key in optional) {
      entry.fields = entry.fields.map((f) => (optional[key].includes(f.name) ? asOptional(f) : f));
    }
    if (isDeepStrictEqual(entry, inherited[key])) return [];
    return [`${JSON.stringify(key)}:${JSON.stringify(entry)}`];
  });
  const head = JSON.stringify({ ...header, release, base }).slice(0, -1);
  return `${head},"types":{\n${lines.join(',\n')}\n}}\n`;
}
