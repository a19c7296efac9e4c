// Opens workloads in the other views, as if each were a file.
import { databases } from '../../state/databases.js';
import { openFiles } from '../../state/files.js';
import { navigate } from '../../state/route.js';
import type { OpenFile } from '../../state/session.js';

/** A workload of the database on one side or, with no index, the dump on that side. */
export interface Choice {
  readonly side: number;
  readonly index?: number;
}

function fileOf({ side, index }: Choice): OpenFile {
  const file = databases.value[side];
  return index === undefined ? file : { ...file, name: `${file.name} #${index}`, workload: index };
}

/** One opens on its text, and two on their diff. */
export async function openChoices(choices: readonly Choice[]): Promise<void> {
  if (await openFiles(choices.map(fileOf))) navigate(choices.length === 1 ? 'functions' : 'diff');
}
