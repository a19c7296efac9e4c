// Runs the examples in the docs, and follows their links.
// IRLENS_UPDATE_DOCS=1 writes what the examples print into the pages, instead of comparing.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { format } from 'node:util';
import { transformSync } from 'esbuild';
import { CLI, ROOT } from './support.js';

const FENCE = /^```(\w*)\n([^]*?)^```$/gm;
const read = (file: string) => readFileSync(join(ROOT, file), 'utf8');
const lines = (text: string) => text.split('\n').filter((line) => line !== '');
const blocks = (page: string, language: string) =>
  [...read(page).matchAll(FENCE)].filter((match) => match[1] === language).map((match) => match[2]);

/** One reader's terminal, in a copy of the examples. A `cd` holds for the rest of the page. */
class Terminal {
  private readonly home = mkdtempSync(join(tmpdir(), 'irlens-docs-'));
  private cwd = this.home;

  constructor() {
    cpSync(join(ROOT, 'examples'), join(this.home, 'examples'), { recursive: true });
  }

  /** The block's `$` lines, each followed by what it prints. */
  replay(block: string): string {
    const commands = lines(block).filter((line) => line.startsWith('$ '));
    return commands.map((line) => `${line}\n${this.run(line.slice(2))}`).join('');
  }

  close(): void {
    rmSync(this.home, { recursive: true });
  }

  private run(command: string): string {
    if (command.startsWith('cd ')) {
      this.cwd = join(this.cwd, command.slice(3));
      return '';
    }
    const script = `npx() { [ "$1" = irlens ] && "$NODE" "$CLI" "\${@:2}"; }; ${command}`;
    const env = { ...process.env, NODE: process.execPath, CLI };
    const result = spawnSync('bash', ['-c', script], { cwd: this.cwd, env, encoding: 'utf8' });
    // Status 1 only says that two dumps differ.
    if (result.stderr !== '' || result.stdout === '' || ![0, 1].includes(result.status!)) {
      throw new Error(`${command} failed with status ${result.status}: ${result.stderr}`);
    }
    return result.stdout;
  }
}

/** The snippet, with what each `console.log` prints as the comment at the end of its line. */
function replaySnippet(snippet: string): string {
  const printed: string[] = [];
  const log = (...values: unknown[]) => printed.push(format(...values));
  const { code } = transformSync(snippet, { format: 'cjs' });
  new Function('require', 'console', 'expect', code)(require, { log }, expect);
  const logLine = /^(console\.log\(.*?\);)( \/\/.*)?$/gm;
  expect(printed).toHaveLength(snippet.match(logLine)?.length ?? 0);
  return snippet.replace(logLine, (_, call) => `${call} // ${printed.shift()}`);
}

function expectReplay(page: string, languages: string[]): void {
  const terminal = new Terminal();
  try {
    const replayed = read(page).replace(FENCE, (whole, language, body) => {
      if (!languages.includes(language)) return whole;
      const shown = language === 'console' ? terminal.replay(body) : replaySnippet(body);
      return `\`\`\`${language}\n${shown}\`\`\``;
    });
    if (process.env.IRLENS_UPDATE_DOCS) writeFileSync(join(ROOT, page), replayed);
    expect(read(page)).toBe(replayed);
  } finally {
    terminal.close();
  }
}

test('the guide to the diff shows what its command prints', () =>
  expectReplay('docs/guides/diff.md', ['console']));

describe.each(['README.md', 'docs/getting-started.md', 'docs/guides/mlir.md'])('%s', (page) => {
  beforeAll(() => process.chdir(ROOT));

  test('shows what its commands and snippets print', () => expectReplay(page, ['console', 'js']));

  test('has no example of a kind that goes unchecked', () => {
    const languages = [...read(page).matchAll(FENCE)].map((match) => match[1]);
    expect(languages).toContain('console');
    expect(languages.filter((name) => !/^(console|js|sh|python)$/.test(name))).toEqual([]);
  });

  test('sets up with the scripts, tarball and pins that the project has', () => {
    const { name, version, scripts } = JSON.parse(read('package.json'));
    const pins = read('scripts/tvm-env.mjs');
    const isKnown = (line: string) => {
      const [program, verb, ...args] = line.replace(/ *#.*/, '').split(' ');
      if (program === 'pip' && args[0].startsWith('./')) {
        return existsSync(join(ROOT, args[0], 'pyproject.toml'));
      }
      if (program === 'pip')
        return args.every((pin) => pins.includes(`'${pin.replace('==', "': '")}'`));
      if (verb === 'run') return program === 'npm' && args[0] in scripts;
      return program === 'npm' && ['test', 'pack', 'install'].includes(verb);
    };
    const commands = blocks(page, 'sh').flatMap(lines);
    expect(commands.filter((line) => !isKnown(line))).toEqual([]);
    const tarballs = commands.length > 0 ? [`${name}-${version}.tgz`] : [];
    expect(new Set(read(page).match(/[\w.-]+\.tgz/g))).toEqual(new Set(tarballs));
  });

  // Running these would take TVM, so they quote the script that made the dumps.
  test('quotes its Python from the example', () => {
    const source = lines(read('examples/make_hunt.py')).map((line) => line.trim());
    const quoted = blocks(page, 'python').flatMap(lines);
    expect(quoted.filter((line) => !source.includes(line.trim()))).toEqual([]);
  });
});

describe('links', () => {
  const prose = (page: string) => read(page).replace(FENCE, '');

  /** The anchors that GitHub gives a page's headings. A repeated one is numbered. */
  function anchors(page: string): string[] {
    const slugs = [...prose(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N}_ -]/gu, '')
        .replaceAll(' ', '-'),
    );
    return slugs.map((slug, i) => {
      const earlier = slugs.slice(0, i).filter((other) => other === slug).length;
      return earlier === 0 ? slug : `${slug}-${earlier}`;
    });
  }

  function linksOf(page: string) {
    const text = prose(page).replace(/`[^`\n]*`/g, '');
    return [...text.matchAll(/\]\((?![a-z]+:)([^)#\s]*)(?:#([^)\s]*))?[^)]*\)/g)].map(
      ([, path, anchor]) => ({ page, file: path ? join(dirname(page), path) : page, anchor }),
    );
  }

  const git = ['ls-files', '--cached', '--others', '--exclude-standard', '*.md'];
  const pages = lines(execFileSync('git', git, { cwd: ROOT, encoding: 'utf8' })).filter((page) =>
    existsSync(join(ROOT, page)),
  );
  const links = pages.flatMap(linksOf);

  test('each leads to a file, and to a heading in it', () => {
    expect(links.length).toBeGreaterThan(50);
    const broken = links.filter(
      ({ file, anchor }) =>
        !existsSync(join(ROOT, file)) || (anchor !== undefined && !anchors(file).includes(anchor)),
    );
    expect(broken).toEqual([]);
  });

  test('the README leads to every page', () => {
    const listed = linksOf('README.md').map(({ file }) => file);
    expect(pages.filter((page) => page.startsWith('docs/') && !listed.includes(page))).toEqual([]);
  });
});
