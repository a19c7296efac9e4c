// Workloads that are ticked or opened, as the URL has them.
import { showFiles } from '../../state/files.js';
import { setParams } from '../../state/route.js';
import { databases } from '../../state/session.js';

/** A workload of the database on one side or, with no index, the dump on that side. */
export interface Choice {
  readonly side: number;
  readonly index?: number;
}

const spell = ({ side, index }: Choice) => `${'ab'[side]}${index ?? ''}`;
export const spellChoices = (choices: readonly Choice[]) => choices.map(spell).join('-');

export function parseChoices(text = ''): Choice[] {
  return [...text.matchAll(/([ab])(\d+)/g)]
    .map(([, side, index]) => ({ side: 'ab'.indexOf(side), index: Number(index) }))
    .filter(({ side }) => side < databases.value.length);
}

/** One opens on its text, and two on their diff. Back returns to the row of the first. */
export function openChoices(choices: readonly Choice[]): void {
  setParams({ row: spellChoices(choices) }, { replace: true });
  const files = choices.map(({ side, index }) => ({
    key: databases.value[side].key,
    part: index?.toString(),
  }));
  showFiles(files, choices.length === 1 ? 'functions' : 'diff');
}
