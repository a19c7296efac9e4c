// Replays changes on the left side of a diff. `patchOf` takes from the right only the statements
// that changes point at, and `applied` never sees the right, so whatever a diff omits is missing.
import { type Change, fieldsOf, Node, type Path } from 'irlens';

const BODIES = ['body', 'then_case', 'then_body'];

/** A statement, as a patch program would see it. */
interface Line {
  /** Its indices from the root down, such as "/2/0". */
  position: string;
  path: string;
  /** All but its body. A variable is the line that defines it, and its number there. */
  head: (string | { definer: Line; number: number })[];
  body?: Line[];
}

/** The function, then its statements in pre-order. */
export function linesOf(root): Line[] {
  const lines: Line[] = [];
  const variables = new Map();
  function tokens(value, line: Line): Line['head'] {
    if (value instanceof Map) return tokens([...value], line);
    if (Array.isArray(value)) return ['[', ...value.flatMap((item) => tokens(item, line)), ']'];
    if (!(value instanceof Node)) return [String(value)];
    if (!value.typeKey.endsWith('.Var')) return fieldTokens(value, line);
    if (!variables.has(value)) {
      const number = [...variables.values()].filter(({ definer }) => definer === line).length;
      variables.set(value, { definer: line, number });
    }
    return [variables.get(value)];
  }
  function fieldTokens(node, line: Line): Line['head'] {
    const fields = fieldsOf(node).filter((f) => f.role !== 'ignore' && !BODIES.includes(f.name));
    return [node.typeKey, ...fields.flatMap(({ value }) => tokens(value, line))];
  }
  function items(block, path: string) {
    if (block.typeKey === 'tirx.SeqStmt') return items(block.seq, `${path}.seq`);
    return Array.isArray(block) ? block.map((item, i) => [item, `${path}[${i}]`]) : [[block, path]];
  }
  function read(node, path: string, position: string): Line {
    const line: Line = { position, path, head: [] };
    lines.push(line);
    line.head = fieldTokens(node, line);
    const field = BODIES.find((name) => name in node);
    if (!field) return line;
    line.body = items(node[field], `${path}.${field}`).map(([item, at], i) =>
      read(item, at, `${position}/${i}`),
    );
    return line;
  }
  read(root, '<root>', '');
  return lines;
}

const spelled = ({ head }: Line, positionOf = (line: Line) => line.position) =>
  head
    .map((part) => (typeof part === 'string' ? part : `${positionOf(part.definer)}#${part.number}`))
    .join(' ');

/** Equal for two programs just when they are equal up to renaming. */
export const listing = (lines: Line[]) => lines.map((line) => `${line.position} ${spelled(line)}`);

function lineAt(lines: Line[], path: Path): Line {
  const text = `${String(path)}.`;
  return lines.findLast((line) => text.startsWith(`${line.path}.`));
}

interface Patch {
  /** Left lines that leave their place. True if what they hold stays behind. */
  taken: Map<Line, boolean>;
  /** New heads for left lines. */
  heads: Map<Line, string>;
  /** By right position: a left line or a new head, and how many statements it goes around. */
  put: Map<string, { line?: Line; head?: string; around?: number }>;
}

export function patchOf(changes: readonly Change[], left: Line[], right: Line[]): Patch {
  const patch: Patch = { taken: new Map(), heads: new Map(), put: new Map() };
  const add = (line: Line) => {
    patch.put.set(line.position, { head: spelled(line), around: line.body?.length ?? 0 });
    line.body?.forEach(add);
  };
  for (const { kind, lhs, rhs, reason } of changes.flatMap((one) => [one, ...one.consequences])) {
    const [from, to] = [lhs && lineAt(left, lhs), rhs && lineAt(right, rhs)];
    const isHeadOnly = /around these statements|another place in its nest/.test(reason);
    const around = isHeadOnly ? to?.body.length : undefined;
    if (kind === 'removed') {
      patch.taken.set(from, isHeadOnly);
    } else if (kind === 'added') {
      if (isHeadOnly) patch.put.set(to.position, { head: spelled(to), around });
      else add(to);
    } else if (kind === 'moved') {
      patch.taken.set(from, isHeadOnly);
      patch.put.set(to.position, { line: from, around });
      // What else differs in it follows in the reason.
      if (reason.includes('; ')) patch.heads.set(from, spelled(to));
    } else if (!from.body === !to.body) {
      patch.heads.set(from, spelled(to));
    } else {
      patch.taken.set(from, false);
      add(to);
    }
  }
  return patch;
}

/** The listing of the patched left side. */
export function applied({ taken, heads, put }: Patch, [root]: Line[]): string[] {
  const result: { position: string; line?: Line; head?: string }[] = [];
  const staying = (line: Line): Line[] =>
    (line.body ?? []).flatMap((inner) => {
      if (!taken.has(inner)) return [inner];
      return taken.get(inner) ? staying(inner) : [];
    });
  function fill(parent: string, queue: Line[], count = Infinity) {
    for (let i = 0; i < count; i++) {
      const position = `${parent}/${i}`;
      const { line, head, around } = put.get(position) ?? { line: queue.shift() };
      if (!line && !head) return;
      result.push({ position, line, head });
      fill(position, around === undefined ? staying(line) : queue, around);
    }
  }
  result.push({ position: '', line: root });
  fill('', staying(root));
  const positions = new Map(result.map(({ line, position }) => [line, position]));
  return result.map(({ position, line, head }) => {
    const text = head ?? heads.get(line) ?? spelled(line, (definer) => positions.get(definer));
    return `${position} ${text}`;
  });
}
