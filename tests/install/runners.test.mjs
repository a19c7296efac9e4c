// `irlens/jest` in real runs of Jest, Vitest and tsc, on projects that hold the built package.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import { stripVTControlCharacters } from 'node:util';
import { nodeBinDir, root } from '../../scripts/lib/paths.mjs';
import { run, temporaryFolder } from './project.mjs';

/** A project that sees irlens and `packages`, and no other package. */
function makeProject(packages, files) {
  const project = temporaryFolder();
  for (const name of ['dist', 'package.json']) {
    cpSync(join(root, name), join(project, 'node_modules', 'irlens', name), { recursive: true });
  }
  for (const name of packages) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(root, 'node_modules', name), link, 'junction');
  }
  cpSync(join(root, 'tests', 'install', 'runner-fixtures'), project, { recursive: true });
  for (const [name, text] of Object.entries({ 'package.json': '{}', ...files })) {
    writeFileSync(join(project, name), text);
  }
  return project;
}

const SNAPSHOT = `[
  t.Func { params: [%x = t.Var], body: %x },
  t.Func { params: [%x.2 = t.Var], body: %x.2 },
]`;

function assertOutcomes(project, command, testFiles) {
  run(project, [...command, '--outputFile=report.json', '-u'], 1);
  const { testResults } = JSON.parse(readFileSync(join(project, 'report.json'), 'utf8'));
  assert.equal(testResults.length, testFiles.length);
  for (const { assertionResults, message, name } of testResults) {
    const failures = assertionResults.map(({ failureMessages }) =>
      stripVTControlCharacters(failureMessages.join()),
    );
    assert.equal(failures.length, 5, `${name}: ${message}`);
    assert.deepEqual(failures.slice(0, 3), ['', '', ''], name);
    assert.match(failures[3], /Path: +<root>\["size"\]\n.*\n\n- Received\n\+ Expected\n/);
    assert.match(failures[3], /1 - {"size": 18446744073709551616}\n +\^{20}\n +1 \+ {"size": 1}\n/);
    assert.match(failures[4], /not\.toBeStructurallyEqual.*\n\nExpected: not 18446744073709551616/);
  }
  for (const file of testFiles) {
    const stored = readFileSync(join(project, '__snapshots__', `${file}.snap`), 'utf8');
    assert.ok(stored.includes(SNAPSHOT), stored);
  }
}

/** The same test file for the node environment and for jsdom. */
const inBothEnvironments = (runner, extension, source) => ({
  [`node.test.${extension}`]: source,
  [`jsdom.test.${extension}`]: `/** @${runner}-environment jsdom */\n${source}`,
});

describe('Jest', () => {
  for (const [title, flags, api] of [
    ['unconfigured, in parallel workers', ['--maxWorkers=2', '--no-cache'], 'globalThis'],
    ['without its globals', ['--runInBand', '--injectGlobals=false'], `require('@jest/globals')`],
  ]) {
    const source = `require('irlens/jest'); require('./cases.cjs')(${api}, require('irlens'));`;
    const files = inBothEnvironments('jest', 'js', source);
    const project = makeProject(['jest-environment-jsdom'], files);
    test(title, () => {
      assertOutcomes(project, [join(nodeBinDir, 'jest'), '--json', ...flags], Object.keys(files));
    });
  }
});

describe('Vitest', () => {
  for (const [title, flags, prelude] of [
    ['unconfigured', [], `import * as api from 'vitest';`],
    ['with globals', ['--globals'], 'const api = globalThis;'],
  ]) {
    const source = `import 'irlens/jest'; import * as irlens from 'irlens';
      import declareCases from './cases.cjs'; ${prelude} declareCases(api, irlens);`;
    const files = inBothEnvironments('vitest', 'mjs', source);
    const project = makeProject(['vitest', 'jsdom'], files);
    test(title, () => {
      const command = [join(nodeBinDir, 'vitest'), 'run', '--reporter=json', ...flags];
      assertOutcomes(project, command, Object.keys(files));
    });
  }
});

describe('the types', () => {
  const USES = `import 'irlens/jest';
    expect(1).toBeStructurallyEqual(1, { mapFreeVars: true });
    expect([1]).toEqual([expect.toBeStructurallyEqual(1), expect.not.toBeStructurallyEqual(2)]);
    // @ts-expect-error There is no such option.
    expect(1).not.toBeStructurallyEqual(1, { mapFreeVar: true });`;
  const TSC = [
    join(nodeBinDir, 'tsc'),
    ...'--strict --noEmit --module node16 --lib es2022,dom'.split(' '),
  ];
  const ALONE = `import { matchers, serializer } from 'irlens/jest'; export default [matchers, serializer];`;

  for (const [title, packages, file, source, flags] of [
    ['@types/jest', ['@types/jest'], 'a.cts', USES, ['--skipLibCheck']],
    [
      '@jest/globals',
      ['@jest/globals', 'expect'],
      'a.cts',
      `import { expect } from '@jest/globals'; ${USES}`,
      ['--skipLibCheck'],
    ],
    [
      'Vitest',
      ['vitest', '@vitest/expect'],
      'a.mts',
      `import { expect } from 'vitest'; ${USES}`,
      ['--skipLibCheck'],
    ],
    ['no runner', [], 'a.mts', ALONE, []],
  ]) {
    const project = makeProject(packages, { [file]: source });
    test(`work in a project with just ${title}`, () => {
      run(project, [...TSC, ...flags, file]);
    });
  }

  // It needs a newer Node than the project does, so only its types are installed and tried.
  const project = makeProject([], { 'a.mts': `import { expect } from 'vitest'; ${USES}` });
  const vitest = temporaryFolder();
  test('work in a project with just Vitest 5', () => {
    run(vitest, ['npm', 'install', '--prefix=.', '--no-audit', '--ignore-scripts', 'vitest@5.1.2']);
    symlinkSync(
      join(vitest, 'node_modules/vitest'),
      join(project, 'node_modules/vitest'),
      'junction',
    );
    run(project, [...TSC, '--skipLibCheck', 'a.mts']);
  });
});
