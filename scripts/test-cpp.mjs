// Builds and runs the C++ tests under the sanitizers. Arguments go to GoogleTest.
import { join } from 'node:path';
import { compile } from './lib/cmake.mjs';
import { announce, main, run } from './lib/process.mjs';

await main(async () => {
  const { dir } = await compile('native');
  announce('Running the C++ tests');
  run(join(dir, 'irlens_tests'), ['--gtest_brief=1', ...process.argv.slice(2)], {
    env: { UBSAN_OPTIONS: 'print_stacktrace=1', ...process.env },
    stdio: 'inherit',
  });
});
