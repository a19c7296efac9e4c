// Seeded MLIR modules in the dialects that every mlir-opt has, and edits of their text.

/** @param {number} seed */
export function dice(seed) {
  let state = seed >>> 0;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: (items) => items[below(items.length)] };
}

const T = 'tensor<4xi32>';

/** Every value that these take or give is an i32, so that most edits still verify. */
function statements({ below, pick }, fresh, body) {
  const two = (values) => `${pick(values)}, ${pick(values)}`;
  return [
    (r) => `${r} = arith.constant ${below(9) - 2} : i32`,
    (r, v) => `${r} = arith.${pick(['addi', 'subi', 'muli'])} ${two(v)} : i32`,
    (r, v) => `${r} = arith.addi ${two(v)} {b = ${below(3)}, a = [1, "} // %0"], c.d} : i32`,
    (r, v) => `${r} = arith.addi ${two(v)} {id = distinct[${below(3)}]<"x">} : i32`,
    (r, v) => `${r} = func.call @${pick(['helper', 'other'])}(${pick(v)}) : (i32) -> i32`,
    (r, v, w = fresh()) => `${w}:2 = arith.mulsi_extended ${two(v)} : i32
      ${r} = arith.subi ${w}#${below(2)}, ${w}#${below(2)} : i32`,
    (r, v, f = fresh()) => `${f} = arith.constant ${pick(['0.0', '-0.0', '0x7FC00001'])} : f32
      ${r} = arith.bitcast ${f} : f32 to i32`,
    (r, v, c = fresh()) => `${c} = arith.cmpi ${pick(['slt', 'sle', 'eq'])}, ${two(v)} : i32
      ${r} = scf.if ${c} -> i32 { ${body(v, 'scf.yield')} } else { ${body(v, 'scf.yield')} }`,
    (r, v, i = fresh(), a = fresh()) =>
      `${r} = scf.for ${i} = ${pick(v)} to ${pick(v)} step %a iter_args(${a} = ${pick(v)})
        -> i32 : i32 { ${body([...v, i, a], 'scf.yield')} }`,
    (r, v, i = fresh(), a = fresh(), x = fresh()) =>
      `${r} = affine.for ${i} = max affine_map<()[s0] -> (s0, ${below(3)})>()[%n] to 8
        iter_args(${a} = ${pick(v)}) -> i32 {
        ${x} = affine.apply affine_map<(d0) -> (d0 * ${2 + below(3)})>(${i})
        affine.if affine_set<(d0) : (d0 - ${below(3)} >= 0)>(${x}) { func.call @tick() : () -> () }
        ${body([...v, a], 'affine.yield')} }`,
    (r, v, a = fresh(), b = fresh(), c = fresh()) =>
      `${r} = scf.while (${a} = ${pick(v)}) : (i32) -> i32 {
        ${c} = arith.cmpi ne, ${a}, ${pick(v)} : i32
        scf.condition(${c}) ${a} : i32
      } do { ^bb0(${b}: i32): ${body([...v, b], 'scf.yield')} }`,
    (r, v, t = fresh(), m = fresh(), a = fresh(), b = fresh()) =>
      `${t} = arith.constant ${pick(['dense<[1, 2, 3, 4]>', 'dense_resource<w>'])} : ${T}
      ${m} = linalg.generic {iterator_types = ["parallel"], indexing_maps =
        [affine_map<(d0) -> (${pick(['d0', '3 - d0'])})>, affine_map<(d0) -> (d0)>]}
        ins(${t} : ${T}) outs(${t} : ${T}) {
        ^bb0(${a}: i32, ${b}: i32): ${body([...v, a, b], 'linalg.yield')} } -> ${T}
      ${r} = tensor.extract ${m}[%n] : ${T}`,
    // A graph region, where a use may come before its definition.
    (r, v, a = fresh(), b = fresh(), c = fresh()) => `${r} = "my.graph"() ({
      ${a} = "my.node"(${pick([b, c])}) ({ "my.end"(${pick([b, c])}) : (i32) -> () }) : (i32) -> i32
      ${b} = "my.node"(${pick([a, c])}) : (i32) -> i32
      ${c} = "my.node"(${pick(v)}) : (i32) -> i32 }) : () -> i32`,
  ];
}

/**
 * A module with two functions of about `length` statements each, not counting nested ones.
 * @param {ReturnType<typeof dice>} random
 */
export function randomModule(random, length = 3) {
  const { below, pick } = random;
  let count = 0;
  let depth = 0;
  const fresh = () => `%v${count++}`;
  const run = (visible, size) => {
    const values = [...visible];
    const lines = Array.from({ length: size }, () => {
      const result = fresh();
      const line = pick(depth < 2 ? kinds : kinds.slice(0, 7))(result, values.slice(-8));
      values.push(result);
      return line;
    });
    return { text: lines.join('\n'), last: () => pick(values.slice(-3)) };
  };
  const body = (visible, terminator) => {
    depth++;
    const { text, last } = run(visible, 1 + below(2));
    depth--;
    return `\n${text}\n${terminator} ${last()} : i32\n`;
  };
  const kinds = statements(random, fresh, body);
  const straight = run(['%a', '%b'], length);
  const late = run(['%a', '%b'], length);
  return `func.func private @helper(i32) -> i32
func.func private @other(i32) -> i32
func.func private @tick()
func.func @straight(%a: i32, %b: i32, %n: index) -> i32 {
${straight.text}
return ${straight.last()} : i32
}
func.func @branching(%a: i32, %b: i32, %n: index, %c: i1) -> i32 {
  cf.br ^late
^left(%x: i32):
  return ${pick(['%x', late.last()])} : i32
^right(%y: i32):
  cf.br ^left(${pick(['%y', late.last()])} : i32)
^late:
${late.text}
  cf.cond_br %c, ^left(${late.last()} : i32), ^right(%b : i32)
}
{-# dialect_resources: { builtin: { w: "0x0400000001000000020000000300000004000000" } } #-}
`;
}

const STRING = /"(?:[^"\\\n]|\\.)*"/.source;

/** Replaces the matches of `pattern` that lie outside strings. */
const replaceAll = (text, pattern, replace) =>
  text.replace(new RegExp(`${STRING}|(${pattern.source})`, 'g'), (all, match) =>
    match === undefined ? all : replace(match),
  );

const VALUE = /%[\w$.-]+/;

/** Each may or may not change the program, or break it. */
export function mutate(text, { below, pick }) {
  const replaceOne = (pattern, replace) => {
    const matches = [...text.matchAll(new RegExp(pattern, 'g'))];
    if (matches.length === 0) return text;
    const match = pick(matches);
    const others = matches.filter(({ index }) => Math.abs(index - match.index) < 400);
    const replacement = replace(match, pick(others)[0]);
    return text.slice(0, match.index) + replacement + text.slice(match.index + match[0].length);
  };
  return pick([
    () => replaceOne(/(?<=[(,a-z] ?)%[\w$.-]+/, (_, other) => other),
    () => replaceOne(/(?<=[(,a-z] ?)%[\w$.-]+/, (_, other) => other),
    () => replaceOne(/(%[\w-]+)((?:: i32)?, )(%[\w-]+)/, ([, a, comma, b]) => b + comma + a),
    () => replaceOne(/(?<![\w%^.-])\d+(?![\w.])/, () => String(below(4))),
    () => replaceOne(/\^bb\d/, (_, other) => other),
    () => replaceOne(/#(map|set|distinct)\d*(?! =)\b/, (_, other) => other),
    () => replaceOne(/@(helper|other)/, (_, other) => other),
    () => replaceOne(/addi|subi|muli/, (_, other) => other),
    () => replaceOne(/0(?=0000004000000")|(?<=0x7FC0000)1/, () => '2'),
    () => replaceOne(/\n.*/, () => ''),
    () => replaceOne(/(\n.*)(\n.*)/, ([, a, b]) => b + a),
    () => text,
    () => text,
  ])();
}

/** Changes only what MLIR ignores: names, spaces, line breaks and comments. */
export function disguise(text, { below, pick }) {
  const salt = below(1000);
  const renamed = replaceAll(
    text,
    new RegExp(`${VALUE.source}|\\^\\w+|#(?:map|set|loc)\\d*`),
    (name) => `${name[0]}n${salt}_${[...name.slice(1)].reverse().join('')}_`,
  );
  const gaps = [' ', ' ', ' ', '\n', '\t', ' // } %0 = "\n'];
  // A line break inside one of mlir-opt's own comments would turn its rest into code.
  const bare = replaceAll(renamed, /\/\/.*/, () => '');
  return pick([renamed, replaceAll(bare, /\s+/, () => pick(gaps))]);
}
