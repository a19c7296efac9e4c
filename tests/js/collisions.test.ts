// Inputs built to collide. Each is large enough for quadratic work to take minutes.
import { writeFileSync } from 'node:fs';
import { load, StructuralKey, StructuralSet } from 'irlens';
import { inChild, scratchFolder } from './child.js';
import { graph, int, map, NONE, primType, string, variable } from './support.js';

const scratch = scratchFolder();
const upTo = (count: number) => Array.from({ length: count }, (_, i) => i);
const MURMUR = 0x5bd1e995;
const { imul } = Math;

/** One block of libc++'s 32-bit MurmurHash2. */
function murmurStep(state: number, block: number): number {
  const mixed = imul(block, MURMUR);
  return imul(state, MURMUR) ^ imul(mixed ^ (mixed >>> 24), MURMUR);
}

/** 2^doublings identifiers with one hash: each part has two spellings that end in the same state. */
function collidingNames(doublings: number): string[] {
  let state = 8 * doublings;
  let names = [''];
  let random = 1;
  const block = () => {
    random = imul(random, 1_664_525) + 1_013_904_223;
    const mixed = random ^ (random >>> 15);
    return ((mixed & 0x0f0f0f0f) + 0x61616161) ^ ((mixed >>> 1) & 0x20202020);
  };
  const spell = (blocks: number[]) => Buffer.from(Int32Array.from(blocks).buffer).toString();
  for (let part = 0; part < doublings; part++) {
    for (const seen = new Map<number, number[]>(); ;) {
      const blocks = [block(), block()];
      const next = murmurStep(murmurStep(state, blocks[0]), blocks[1]);
      const twin = seen.get(next);
      seen.set(next, blocks);
      if (twin === undefined || spell(twin) === spell(blocks)) continue;
      const spellings = [twin, blocks].map(spell);
      names = names.flatMap((name) => spellings.map((spelling) => name + spelling));
      state = next;
      break;
    }
  }
  return names;
}

/** Nodes 0 and 1 are None and a type. Each variable follows its name. */
function variablesNamed(names: string[]): { nodes: object[]; variables: number[] } {
  const nodes: object[] = [NONE, primType('int32')];
  const variables = names.map(
    (name) =>
      nodes.push(string(name), { type: 'ir.Var', data: { span: 0, ty: 1, name: nodes.length } }) -
      1,
  );
  return { nodes, variables };
}

function onDump(nodes: object[], job: Parameters<typeof inChild>[0]) {
  writeFileSync(scratch('dump.json'), graph(nodes));
  return inChild(job, scratch('dump.json'));
}

test('variables whose names share a hash load, compare, diff and print', () => {
  const names = collidingNames(17);
  const { nodes, variables } = variablesNamed(names);
  const result = onDump([...nodes, { type: 'ffi.Array', data: variables }], (irlens, file) => {
    const [a, b] = [irlens.loadFile(file), irlens.loadFile(file)];
    const options = { mapFreeVars: true };
    return [
      irlens.structuralHash(a, options) === irlens.structuralHash(b, options),
      irlens.diff(a, b).equal,
      new Set(irlens.print(a).match(/[a-pA-P]{136}/g)).size,
    ];
  });
  expect(result).toEqual([true, true, names.length]);
});

test('structural keys that hold variables of one name stay apart', () => {
  const { nodes, variables } = variablesNamed(Array(60_000).fill('x'));
  const keyOf = (key: number) =>
    nodes.push({ type: 'ffi.StructuralKey', data: { key, hash_i64: 0 } }) - 1;
  // The last ten keys are repeats.
  const data = [...variables, ...variables.slice(0, 10)].flatMap((key) => [keyOf(key), 0]);
  const result = onDump([...nodes, { ...map(), data }], (irlens, file) => {
    const keys = irlens.loadFile(file);
    return [keys.size, irlens.structuralEqual(keys, new Map([...keys].reverse()))];
  });
  expect(result).toEqual([60_000, true]);
});

test('a StructuralSet holds many variables of one name', () => {
  const { nodes, variables } = variablesNamed(Array(30_000).fill('x'));
  const sizes = onDump([...nodes, { type: 'ffi.Array', data: variables }], (irlens, file) => {
    const all = irlens.loadFile(file);
    const set = new irlens.StructuralSet([...all, ...all].map((each) => [each, 1]));
    const { size } = set;
    for (const each of all.slice(5)) set.delete([each, 1]);
    return [size, set.size];
  });
  expect(sizes).toEqual([30_000, 5]);
});

test('a StructuralSet finds a member among many that hash alike, whatever was deleted', () => {
  const members = upTo(40).map(() => variable('x'));
  const set = new StructuralSet(members);
  for (const member of members.slice(0, 20)) set.delete(member);
  for (const member of members) set.add(new StructuralKey(member));
  expect(set.size).toBe(40);
});

test('a map may have many evenly spaced numbers as keys', () => {
  for (const step of [1, 2 ** 10, 2 ** 16, 2 ** 32, 2 ** 36]) {
    const keys = upTo(20_000).map((i) => int(i * step));
    expect(load(graph([...keys, map(...keys.flatMap((_, i) => [i, i]))])).size).toBe(20_000);
  }
});
