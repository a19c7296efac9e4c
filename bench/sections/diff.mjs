import { diff, load, save, structuralMap } from 'irlens';
import { timeCall } from '../measure.mjs';

const EDITS = 5;

/**
 * The module with other extents in the loops of some kernels: the first loop, or every one.
 * @param {Uint8Array} bytes
 * @param {'few' | 'all'} extent
 */
export function editedDump(bytes, extent) {
  const module = load(bytes);
  const edited = [...module.functions].flatMap(([global, body]) => {
    let left = extent === 'all' ? Infinity : 1;
    /** @param {import('irlens').Loaded} loop */
    const lengthen = (loop) =>
      loop.extent.typeKey === 'ir.IntImm' && left-- > 0
        ? loop.with({ extent: loop.extent.with({ value: loop.extent.value + 1 }) })
        : loop;
    const result = structuralMap(body, [['tirx.For', lengthen]]);
    return result === body ? [] : [/** @type {const} */ ([global, result])];
  });
  const stride = Math.max(Math.floor(edited.length / EDITS), 1);
  const chosen =
    extent === 'all' ? edited : edited.filter((_, i) => i % stride === 0).slice(0, EDITS);
  return module.with({ functions: new Map([...module.functions, ...chosen]) });
}

/**
 * A module of the same size in which no kernel has its old name or its old loops.
 * @param {Uint8Array} bytes
 */
function unrelatedDump(bytes) {
  const module = editedDump(bytes, 'all');
  /** @type {Map<string, import('irlens').Loaded>} */
  const globals = new Map();
  for (const [name, global] of module.global_var_map_) {
    globals.set(name, global.with({ name_hint: `other_${[...name].reverse().join('')}` }));
  }
  /** @param {import('irlens').Loaded} global */
  const rename = (global) => globals.get(global.name_hint);
  const members = [...module.functions].map(
    ([global, body]) =>
      /** @type {const} */ ([rename(global), structuralMap(body, [['ir.GlobalVar', rename]])]),
  );
  return module.with({
    functions: new Map(members),
    global_var_map_: new Map([...globals.values()].map((global) => [global.name_hint, global])),
  });
}

/** @type {import('../measure.mjs').Section} */
export function measureDiff(workload) {
  const { bytes } = workload.dump;
  /** @type {(operation: string, module: import('irlens').Value, readsHidden?: boolean) => import('../measure.mjs').Row} */
  const row = (operation, module, readsHidden = false) => {
    const other = Buffer.from(save(module));
    const baseline = timeCall(workload, () => () => [load(bytes), load(other)].length);
    const irlens = timeCall(workload, () => {
      const [a, b] = [load(bytes), load(other)];
      return () => diff(a, b).changes.map((change) => readsHidden && change.hidden).length;
    });
    return { operation, baseline, irlens, note: `${String(irlens.result)} changes.` };
  };
  const edited = editedDump(bytes, 'few');
  return [
    row('diff, five edits', edited),
    row('diff, five edits, reading hidden', edited, true),
    row('diff, unrelated', unrelatedDump(bytes)),
  ];
}
