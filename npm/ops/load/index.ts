export { loadWithFoundSchema, SCHEMA_FILE } from './found-schema.js';
export { builtInReleases, load, type LoadOptions, save, saveBytes } from './io.js';
export { type LoadAllOptions, loadAll, type LogEntry, type Program, splitLog } from './programs.js';
