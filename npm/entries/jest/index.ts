// The `irlens/jest` entry. Importing it sets up the `expect` of Jest or Vitest.

import { matchers } from './matchers/index.js';
import { findExpect } from './runner.js';
import { serializer } from './snapshot/serializer.js';

export type { IrlensMatchers } from './types.js';
export { matchers, serializer };

const expect = findExpect();
expect?.extend(matchers);
expect?.addSnapshotSerializer(serializer);
