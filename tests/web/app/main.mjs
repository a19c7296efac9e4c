// A user's page. It shows what it found as JSON in an <output>.
import { fingerprint, firstMismatch, init, load, structuralEqual, Tensor } from 'irlens';
import { mapNestedMsg } from 'irlens/nested';

const fetchDump = async (name) => load(await (await fetch(name)).arrayBuffer());

async function run() {
  await init();
  const options = { mapFreeVars: true, mapKeyVars: true };
  const before = await fetchDump('before.json');
  return {
    renamed: structuralEqual(before, await fetchDump('renamed.json.gz'), options),
    reason: firstMismatch(before, await fetchDump('after.json'), options).reason,
    fingerprint: fingerprint(before, options),
    nested: mapNestedMsg([1, [null, 2]], (leaf) => leaf + 1),
    half: new Tensor({ data: Uint16Array.of(0x3e00), shape: [], dtype: 'float16' }).get(),
  };
}

run()
  .catch((error) => ({ error: String(error) }))
  .then((result) => {
    document.body.appendChild(document.createElement('output')).value = JSON.stringify(result);
  });
