export type { Change, ChangeKind, CoarseRegion, Consequence, Diff } from './diff.js';
export type { Explanation, Rewrite, RewriteKind, RewritePlace } from './rewrites.js';
export type { Mark, Site, Sites, VariableMark } from './site.js';
export type { DiffView, FunctionView, LocatedChange, Row, SideBySide } from './view.js';
export { type CommonForm, commonForm } from './common-form.js';
