// What the CLI, the explorer and the other entries need of the library beyond its public API.
// They are bundled apart from it, so they reach this as `import { internal } from 'irlens'`. It is
// left out of the published types, and may change in any release.
import { withOnlyFunctions } from '../codec/module.js';
import { withSlot } from '../codec/routes.js';
import { reportOf } from '../ops/diff/view.js';
import { loadBeside } from '../ops/load/found-schema.js';
import * as nested from '../ops/nested/index.js';
import { isTreeRoot } from '../ops/passes/mlir-tree.js';
import { WholeModules } from '../ops/passes/parts.js';
import { passStages } from '../ops/passes/stages.js';
import { notComparedLines } from '../render/not-compared.js';
import { workloadName, workloadTally } from '../render/workload-names.js';

export const internal = {
  isTreeRoot,
  loadBeside,
  nested,
  notComparedLines,
  passStages,
  reportOf,
  WholeModules,
  withOnlyFunctions,
  withSlot,
  workloadName,
  workloadTally,
};
