import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  diff,
  explain,
  fingerprint,
  firstMismatch,
  functions,
  loadFile,
  save,
  structuralHash,
  structuralMap,
} from 'irlens';
import {
  CLI,
  examplePath,
  graph,
  int,
  NONE,
  PAIRING,
  primType,
  ROOT,
  runCli,
  string,
} from './support.js';

const [before, renamed, after] = ['before', 'renamed', 'after'].map(examplePath);

const folder = mkdtempSync(join(tmpdir(), 'irlens-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

// Nothing is inherited: Node's rule for colour reads many variables, CI among them.
const irlens = (
  args: string[],
  { input, env }: { input?: Uint8Array | string; env?: object } = {},
) => runCli(args, { cwd: folder, input, env: { ...env } });

const statusOf = (...args: string[]) => irlens(args).status;

function file(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return name;
}

const dump = (name: string, ...nodes: object[]) => file(name, graph(nodes));

function expectTrouble(args: string[], message: string | RegExp) {
  const { status, stdout, stderr } = irlens(args);
  expect(stderr).toMatch(/^irlens: .*\n$/);
  expect(stderr).toMatch(message);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
}

describe('equal', () => {
  test('renamed variables are no difference', () => {
    expect(irlens(['equal', before, renamed])).toEqual({
      status: 0,
      stdout: `${before} and ${renamed} are structurally equal\n`,
      stderr: '',
    });
  });

  test('a mismatch names the function, the place and the reason', () => {
    const mismatch = firstMismatch(loadFile(before), loadFile(after), PAIRING)!;
    const { status, stdout } = irlens(['equal', before, after]);
    expect(status).toBe(1);
    expect(stdout).toContain(`function:  ${mismatch.function}\n`);
    expect(stdout).toContain(String(mismatch.lhs));
    expect(stdout).toContain(mismatch.reason);
  });

  test('outside a module there is no function, and both values come with their types', () => {
    const { stdout } = irlens(['equal', dump('a.json', int(41)), dump('b.json', string('x'))]);
    expect(stdout).not.toContain('function:');
    expect(stdout).toMatch(/reason:(?=.*int)(?=.*41)(?=.*string)(?=.*"x")/i);
  });

  test('both places are shown when they are not the same', () => {
    const short = dump('short.json', int(1), { type: 'ffi.Array', data: [0] });
    const long = dump('long.json', int(1), { type: 'ffi.Array', data: [0, 0] });
    expect(irlens(['equal', short, long]).stdout).toMatch(/left at: .*\n +right at: +<root>\[1\]/);
  });

  test('--json gives the verdict and the paths, without their values', () => {
    const one = dump('one.json', int(1), { type: 'ffi.Array', data: [0] });
    const two = dump('two.json', int(2), { type: 'ffi.Array', data: [0] });
    const path = { steps: [{ kind: 'arrayItem', key: 0 }], text: '<root>[0]' };
    const { status, stdout } = irlens(['equal', '--json', one, two]);
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toEqual({
      equal: false,
      function: null,
      lhs: path,
      rhs: path,
      reason: expect.any(String),
    });
    expect(JSON.parse(irlens(['equal', '--json', one, one]).stdout)).toEqual({ equal: true });
  });

  test('dumps of two releases get a verdict that says it is approximate', () => {
    const { status, stdout } = irlens(['equal', before, examplePath('before-0.26')]);
    expect(status).toBe(0);
    expect(stdout).toContain('approximate');
    expect(statusOf('equal', after, examplePath('before-0.26'))).toBe(1);
  });
});

describe('diff', () => {
  test('equal dumps have no changes', () => {
    const stdout = `${before} and ${renamed}: no changes\n`;
    expect(irlens(['diff', before, renamed])).toEqual({ status: 0, stdout, stderr: '' });
  });

  test('shows both lines of a change, with as much context as is asked for', () => {
    const { status, stdout } = irlens(['diff', before, after]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/ - .*0\.125.*\n +\^+\n.* \+ .*0\.25/);
    expect(stdout).toContain('T.writes');
    expect(irlens(['diff', '--context', '0', before, after]).stdout).not.toContain('T.writes');
  });

  test('--stat gives a line a function, and --max-changes counts the rest', () => {
    expect(irlens(['diff', '--stat', before, after]).stdout).toMatch(
      /\)\n {2}leaky_relu {2}1 changed\n$/,
    );
    expect(irlens(['diff', '--max-changes=0', before, after]).stdout).toMatch(/1 more change\n$/);
  });

  test("--json is the library's result", () => {
    const [a, b] = [loadFile(before), loadFile(after)];
    const expected = JSON.parse(JSON.stringify({ ...explain(a, b), ...diff(a, b) }));
    expect(JSON.parse(irlens(['diff', '--json', before, after]).stdout)).toEqual(expected);
  });

  test('a bad count is trouble', () => {
    expectTrouble(['diff', '--context=-1', before, after], 'takes a whole number');
  });
});

describe('--function', () => {
  test.each(['equal', 'diff'])('%s compares only the functions that match', (command) => {
    expect(statusOf(command, '--function', 'd?n*', before, after)).toBe(0);
    expect(statusOf(command, '--function', 'dense', '--function', '*relu', before, after)).toBe(1);
    expect(statusOf(command, '--strict', '--function', 'main', before, after)).toBe(0);
  });

  describe.each([[[]], [['--strict']]])('on a function that calls others, with %j', (flags) => {
    /** `before`, with the calls in main edited. */
    function withCalls(name: string, edit: (call, globals) => unknown): string {
      const module = loadFile(before);
      const rules = [['ir.Call', (call) => edit(call, module.global_var_map_)]];
      const members = [...module.functions].map(([global, body]) => [
        global,
        global.name_hint === 'main' ? structuralMap(body, rules) : body,
      ]);
      return file(name, save(module.with({ functions: new Map(members) })));
    }
    const run = (command: string, other: string) =>
      irlens([command, '--json', ...flags, '--function', 'main', before, other]);
    const reasons = (other: string) =>
      JSON.parse(run('diff', other).stdout).changes.map((change) => change.reason);

    test('an edit after the calls is the only difference', () => {
      const other = withCalls('axis.json', (call) =>
        call.attrs?.axis === -1 ? call.with({ attrs: call.attrs.with({ axis: 0 }) }) : call,
      );
      expect(reasons(other)).toEqual(['axis: int -1 vs int 0']);
      expect(run('equal', other).stdout).toContain('int -1 vs int 0');
    });

    test('a call to another function differs', () => {
      const other = withCalls('callee.json', (call, globals) =>
        call.args[0].name_hint === 'dense'
          ? call.with({ args: [globals.get('leaky_relu'), call.args[1]] })
          : call,
      );
      expect(reasons(other)).toEqual([expect.stringMatching(/"dense".* vs .*"leaky_relu"/)]);
      expect(run('equal', other).status).toBe(1);
    });
  });

  test('a glob that matches nothing is trouble', () => {
    expectTrouble(['diff', '--function', 'dens', before, after], "no function matches 'dens'");
    expectTrouble(['hash', '--function', 'd.nse', before], "no function matches 'd.nse'");
  });

  test('hash gives a line for each function', () => {
    const lines = [...functions(loadFile(before))]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([name, body]) => `${fingerprint(body, PAIRING)}  ${before}:${name}\n`);
    expect(irlens(['hash', '--per-function', before]).stdout).toBe(lines.join(''));
    expect(irlens(['hash', '--function', 'dense', before]).stdout).toBe(lines[0]);
  });
});

test('dups lists a group a line', () => {
  const module = loadFile(before);
  const twin = module.global_var_map_.get('dense').with({ name_hint: 'twin' });
  const members = new Map([...module.functions, [twin, functions(loadFile(renamed)).get('dense')]]);
  const twins = file('twins.json', save(module.with({ functions: members })));
  expect(irlens(['dups', twins])).toMatchObject({
    status: 0,
    stdout: 'twins.json: 1 duplicate function, in 1 group\n  dense, twin\n',
  });
  expect(JSON.parse(irlens(['dups', '--json', before]).stdout)).toEqual([]);
});

describe('what counts as a difference', () => {
  const variable = [
    NONE,
    primType('int32'),
    string('n'),
    { type: 'ir.Var', data: { span: 0, ty: 1, name: 2 } },
  ];

  test('free variables pair up, except under --strict', () => {
    const free = dump('free.json', ...variable);
    expect(statusOf('equal', free, free)).toBe(0);
    expect(statusOf('equal', '--strict', free, free)).toBe(1);
    expect(statusOf('equal', '--strict', '--map-free-vars', free, free)).toBe(0);
  });

  test('variables that are Map keys pair up only by default', () => {
    const keyed = dump('keyed.json', ...variable, { type: 'ffi.Map', data: [3, 2] });
    expect(statusOf('equal', keyed, keyed)).toBe(0);
    expect(statusOf('equal', '--strict', '--map-free-vars', keyed, keyed)).toBe(1);
  });

  test('--ignore-int-width', () => {
    const files = ['int32', 'int64'].map((dtype) =>
      dump(`${dtype}.json`, NONE, primType(dtype), int(2), {
        type: 'ir.IntImm',
        data: { span: 0, ty: 1, value: 2 },
      }),
    );
    expect(statusOf('equal', ...files)).toBe(1);
    expect(statusOf('equal', '--ignore-int-width', ...files)).toBe(0);
  });

  test('--ignore-attr may be repeated', () => {
    const files = [1, 2].map((value) =>
      dump(
        `attrs${value}.json`,
        string('a'),
        string('b'),
        int(value),
        { type: 'ffi.Map', data: [0, 2, 1, 2] },
        { type: 'ir.DictAttrs', data: { __dict__: 3 } },
      ),
    );
    expect(statusOf('equal', '--ignore-attr', 'a', ...files)).toBe(1);
    expect(statusOf('equal', '--ignore-attr', 'a', '--ignore-attr=b', ...files)).toBe(0);
  });

  test('--skip-tensor-content', () => {
    const oneUint8 = [
      '3fa1b496f0405edd 0000000000000000', // magic number, reserved
      '01000000 00000000', // on CPU 0
      '01000000 01080100 0100000000000000', // one dimension, uint8, shape [1]
      '0100000000000000', // one byte follows
    ].join('');
    const files = ['07', '08'].map((element) => {
      const data = Buffer.from(oneUint8.replaceAll(' ', '') + element, 'hex').toString('base64');
      return dump(`tensor${element}.json`, { type: 'ffi.Tensor', data });
    });
    expect(statusOf('equal', ...files)).toBe(1);
    expect(statusOf('equal', '--skip-tensor-content', ...files)).toBe(0);
  });
});

describe('hash', () => {
  test('prints a fingerprint and a name a line, and only an edit changes it', () => {
    const [same, other] = [before, after].map((path) => fingerprint(loadFile(path), PAIRING));
    expect(same).not.toBe(other);
    expect(irlens(['hash', before, renamed, after])).toEqual({
      status: 0,
      stdout: `${same}  ${before}\n${same}  ${renamed}\n${other}  ${after}\n`,
      stderr: '',
    });
  });

  test("--tvm prints TVM's hash in decimal, under TVM's defaults", () => {
    const hash = structuralHash(loadFile(before));
    expect(irlens(['hash', '--tvm', before]).stdout).toBe(`${hash}  ${before}\n`);
    expect(JSON.parse(irlens(['hash', '--tvm', '--json', before]).stdout)).toEqual([
      { file: before, hash: String(hash) },
    ]);
  });

  test('goes on after a bad file', () => {
    const { status, stdout, stderr } = irlens(['hash', '--json', 'absent.json', before]);
    expect(status).toBe(2);
    expect(stderr).toMatch(/^irlens: absent\.json: .*\n$/);
    expect(JSON.parse(stdout)).toEqual([
      { file: before, fingerprint: expect.stringMatching(/^[0-9a-f]{32}$/) },
    ]);
  });
});

describe('input', () => {
  const text = () => readFileSync(before, 'utf8');

  test.each([
    ['plain', () => text()],
    ['gzipped', () => gzipSync(text())],
    ['UTF-16', () => Buffer.from(`\ufeff${text()}`, 'utf16le')],
  ])('a %s dump is read from standard input', (_name, input) => {
    expect(irlens(['equal', '-', renamed], { input: input() }).status).toBe(0);
  });

  test('standard input may be both sides', () => {
    expect(irlens(['equal', '-', '-'], { input: text() }).status).toBe(0);
  });

  test('a name after -- is a file, whatever it looks like', () => {
    expect(statusOf('equal', '--', file('--color', text()), before)).toBe(0);
  });

  test.each([
    ['missing', () => 'absent.json', /^irlens: absent\.json: no such file/i],
    ['a folder', () => '.', /^irlens: \.: .*(directory|folder)/],
    ['empty', () => file('empty.json', ''), /^irlens: empty\.json:.*empty/],
    ['cut short', () => file('cut.json', text().slice(0, 500)), /^irlens: cut\.json:/],
    ['cyclic', () => dump('loop.json', { type: 'ffi.Array', data: [0] }), /loop\.json:.*node 0/],
    ['out of range', () => dump('far.json', { type: 'ffi.Array', data: [90] }), /far\.json:.*90/],
    ['of an unknown type', () => dump('x.json', { type: 'my.Node', data: {} }), /x\.json:.*my\.N/],
    ['an empty standard input', () => '-', /^irlens: standard input:/],
  ])('a file that is %s gets one line and status 2', (_name, bad, message) => {
    expectTrouble(['equal', before, bad()], message);
  });

  test('--schema decides how the dumps are read', () => {
    const builtIn = readFileSync(
      join(ROOT, 'src', 'families', 'tvm', 'schemas', '0.27.json'),
      'utf8',
    );
    const inFork = (source: string) => source.replaceAll('"relax.TensorType"', '"fork.Tensor"');
    const forked = file('forked.json', inFork(text()));
    expectTrouble(['hash', forked], 'fork.Tensor');
    expect(statusOf('equal', '--schema', file('fork.json', inFork(builtIn)), forked, forked)).toBe(
      0,
    );
  });

  test('an unusable schema is blamed, once', () => {
    expectTrouble(['hash', '--schema', 'absent.json', before, after], /^irlens: absent\.json: /);
    const schema = file('schema.json', '[1]');
    expectTrouble(['hash', '--schema', schema, before, after], /^irlens: schema\.json: /);
  });
});

describe('output', () => {
  test('a pipe gets colour only on request', () => {
    const output = (...flags: string[]) => irlens(['equal', ...flags, before, after]).stdout;
    expect(output()).not.toContain('\x1b');
    expect(output('--color=never')).not.toContain('\x1b');
    expect(output('--color')).toContain('\x1b[31m');
  });

  test('FORCE_COLOR colours a pipe, unless it is 0 or the flag says never', () => {
    const output = (FORCE_COLOR: string, ...flags: string[]) =>
      irlens(['equal', before, after, ...flags], { env: { FORCE_COLOR } }).stdout;
    expect(output('1')).toContain('\x1b[31m');
    expect(output('0')).not.toContain('\x1b');
    expect(output('1', '--color=never')).not.toContain('\x1b');
  });

  test('a terminal gets colour unless NO_COLOR is set', () => {
    const terminal = file('terminal.cjs', 'process.stdout.isTTY = true;');
    const env = { NODE_OPTIONS: `--require ./${terminal}`, TERM: 'xterm' };
    const args = ['equal', before, after];
    expect(irlens(args, { env }).stdout).toContain('\x1b[');
    expect(irlens(args, { env: { ...env, NO_COLOR: '1' } }).stdout).not.toContain('\x1b');
  });

  test('control and bidi characters in dumps and file names are escaped', () => {
    const nasty = 'a\x1b[2J\x9b\u202e\n';
    const [lhs, rhs] = [1, 2].map((value) =>
      dump(nasty + value, string(nasty), int(value), { type: 'ffi.Map', data: [0, 1] }),
    );
    for (const args of [
      ['equal', lhs, rhs],
      ['equal', '--json', lhs, rhs],
      ['hash', lhs],
      ['hash', nasty],
    ]) {
      const { stdout, stderr } = irlens(args);
      expect(stdout + stderr).toContain('\\u202e');
      expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
    }
    expect(irlens(['hash', lhs]).stdout.split('\n')).toHaveLength(2);
    expect(JSON.parse(irlens(['hash', '--json', lhs]).stdout)[0].file).toBe(lhs);
  });

  test('a closed pipe is quiet and keeps the verdict', async () => {
    const child = spawn(process.execPath, [CLI, 'equal', '-', after]);
    const errors = child.stderr.toArray();
    child.stdout.destroy();
    await once(child.stdout, 'close');
    child.stdin.end(readFileSync(before));
    expect((await once(child, 'close'))[0]).toBe(1);
    expect(await errors).toEqual([]);
  });

  test('any other failed write is trouble', () => {
    const readOnly = openSync(join(folder, file('read-only.txt', '')), 'r');
    const { status, stderr } = spawnSync(process.execPath, [CLI, 'hash', before], {
      stdio: ['ignore', readOnly, 'pipe'],
      encoding: 'utf8',
    });
    closeSync(readOnly);
    expect(stderr).toMatch(/^irlens: standard output: .*\n$/);
    expect(status).toBe(2);
  });
});

describe('--function', () => {
  test('fails print if one glob of several matches nothing', () => {
    expectTrouble(['print', before, '--function', 'main', '--function', 'typo'], "'typo'");
  });

  test('has no wildcards but * and ?', () => {
    const names = ['a[b]', 'ab', '+(c)', 'c', 'x/y', '..', 'd\\e', '😀'];
    const text = names.map((name) => `func.func @${JSON.stringify(name)}() {\n  return\n}\n`);
    const module = file('names.mlir', `module {\n${text.join('')}}\n`);
    const count = (glob: string) =>
      irlens(['print', module, '--function', glob]).stdout.match(/func\.func/g)?.length ?? 0;
    const globs = ['a[b]', '+(c)', 'x/?', '*', '?', 'a[', 'd\\*'];
    expect(globs.map(count)).toEqual([1, 1, 1, names.length, 2, 0, 1]);
  });
});

describe('--html', () => {
  test('keeps the old report if the new one cannot be written whole', () => {
    const report = file('kept.html', 'the old report');
    const command = [process.execPath, CLI, 'diff', before, after, '--html', report];
    const limited = ['-c', 'trap "" XFSZ; ulimit -f 64; exec "$@"', 'sh', ...command];
    const { status, stderr } = spawnSync('sh', limited, { cwd: folder, encoding: 'utf8' });
    expect([status, stderr]).toEqual([2, 'irlens: kept.html: file too large\n']);
    expect(readFileSync(join(folder, report), 'utf8')).toBe('the old report');
    expect(readdirSync(folder).filter((name) => name.startsWith(report))).toEqual([report]);
  });

  test('writes through a link', () => {
    symlinkSync(file('target.html', ''), join(folder, 'link.html'));
    expect(statusOf('diff', before, after, '--html', 'link.html')).toBe(1);
    expect(readFileSync(join(folder, 'target.html'), 'utf8')).toContain('id="launch"');
  });
});

describe('usage', () => {
  test('--version is that of the package', () => {
    const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    expect(irlens(['--version'])).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
  });

  test('every command has help, and every flag in it is in the manual', () => {
    const manual = readFileSync(join(ROOT, 'docs', 'cli.md'), 'utf8');
    const commands = irlens(['--help']).stdout.match(/(?<=^ {2})[a-z]+/gm)!;
    expect(commands).toEqual(expect.arrayContaining(['equal', 'hash']));
    for (const command of commands) {
      const { status, stdout } = irlens([command, '--help']);
      expect(status).toBe(0);
      expect(stdout).toContain(`Usage: irlens ${command} `);
      for (const flag of stdout.match(/--[a-z-]+/g)!) expect(manual).toContain(flag);
    }
  });

  test.each([
    [[], 'missing command'],
    [['compare'], "unknown command 'compare'"],
    [['constructor'], "unknown command 'constructor'"],
    [['--strict', 'equal'], "expected a command, found '--strict'"],
    [['equal', 'a'], 'expected two files, found 1'],
    [['equal', 'a', 'b', 'c'], 'expected two files, found 3'],
    [['hash'], 'expected a file'],
    [['equal', '--tvm', 'a', 'b'], "unknown option '--tvm' (see 'irlens equal --help')"],
    [['equal', '--strict=no', 'a', 'b'], "unknown option '--strict=no'"],
    [['equal', 'a', 'b', '--schema'], "'--schema FILE' argument missing"],
    [['equal', '--ignore-attr', '--strict', 'a', 'b'], "'--ignore-attr' needs a value"],
    [['equal', '--color=blue', 'a', 'b'], "found 'blue'"],
  ])('%j is refused', (args, message) => {
    expectTrouble(args, message);
  });
});
