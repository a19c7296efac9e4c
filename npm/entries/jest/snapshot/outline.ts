import { leafText } from './leaves.js';
import { type Parts, partsOf } from './parts.js';

/** A value ready to be laid out. A leaf has its text in `open`, and no children. */
export interface Outline extends Omit<Parts, 'children'> {
  id: number;
  children: { prefix: string; value: Outline }[];
  /** How many places in distinct parents hold it. */
  uses: number;
  /** About how long it is on one line. */
  width: number;
}

const leaf = (open: string): Parts => ({ open, close: '', children: [] });

/** Values that read alike get one outline, so the text does not depend on which were shared. */
export function outline(root: unknown): Outline {
  const byContent = new Map<string, Outline>();
  const bySource = new Map<unknown, Outline>();

  function intern(parts: Parts, children: Outline['children']): Outline {
    const id = byContent.size;
    const content = children.map(({ prefix, value }) => `${prefix}${value.id}`);
    const key = parts.identity ? `\n${id}` : [parts.open, ...content].join('\n');
    const known = byContent.get(key);
    if (known !== undefined) return known;
    let width = parts.open.length + parts.close.length;
    for (const { prefix, value } of children) {
      value.uses++;
      width += prefix.length + value.width + ', '.length;
    }
    const made = { ...parts, id, children, uses: 0, width };
    byContent.set(key, made);
    return made;
  }

  const circular = intern(leaf('[Circular]'), []);
  const frames: { source: unknown; parts: Parts; done: Outline['children'] }[] = [];

  function enter(source: unknown): Outline | undefined {
    if (typeof source !== 'object') return intern(leaf(leafText(source)), []);
    const known = bySource.get(source);
    if (known !== undefined) return known;
    bySource.set(source, circular);
    frames.push({ source, parts: partsOf(source) ?? leaf(leafText(source)), done: [] });
    return undefined;
  }

  let result = enter(root);
  for (let frame = frames.at(-1); frame !== undefined; frame = frames.at(-1)) {
    const { source, parts, done } = frame;
    if (result) done.push({ prefix: parts.children[done.length].prefix, value: result });
    if (done.length < parts.children.length) {
      result = enter(parts.children[done.length].value);
    } else {
      result = intern(parts, done);
      bySource.set(source, result);
      frames.pop();
    }
  }
  return result as Outline;
}
