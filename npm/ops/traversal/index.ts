export { type MapOptions, structuralMap } from './map.js';
export type { Callback, Handlers, Selected, Selector } from './selectors.js';
export type { DefRegion, Visit } from './trail.js';
export { SKIP, structuralWalk, VisitInterrupt, type WalkOptions } from './walk.js';
