import { execFileSync } from 'node:child_process';
import { examplePath, ROOT } from './support.js';

function resultOf(script: string): unknown {
  const args = ['--eval', script, examplePath('before')];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' }));
}

test('using the library adds no process handler and no global', () => {
  const [before, after] = resultOf(`{
    const state = () => [
      process.eventNames().map((name) => [String(name), process.listenerCount(name)]),
      Object.getOwnPropertyNames(globalThis),
    ];
    const before = state();
    const irlens = require('irlens');
    irlens.fingerprint(irlens.loadFile(process.argv[1]));
    const after = state();
    console.log(JSON.stringify([before, after]));
  }`) as unknown[];
  expect(after).toEqual(before);
});

test('import and require share one instance', () => {
  expect(
    resultOf(`import('irlens').then(({ Node }) => console.log(Node === require('irlens').Node))`),
  ).toBe(true);
});
