import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/lib/paths.mjs';
import { sourceFiles } from '../../scripts/lib/source-files.mjs';
import { installInto, run, temporaryFolder, testMainJob } from './project.mjs';

describe('an install from a git URL', () => {
  const repository = temporaryFolder();
  const project = temporaryFolder();

  before(() => {
    // A repository of the working tree, so that uncommitted changes are tested too.
    for (const file of sourceFiles(/./)) cpSync(join(root, file), join(repository, file));
    const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'];
    const git = ['git', ...settings.flatMap((setting) => ['-c', setting])];
    run(repository, [...git, 'init']);
    run(repository, [...git, 'add', '.']);
    run(repository, [...git, 'commit', '--message', 'Snapshot']);
    installInto(project, `git+${pathToFileURL(repository)}`);
  });

  testMainJob(project);
});
