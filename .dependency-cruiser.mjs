// The layering of the TypeScript, which `npm run lint -- imports` checks. Type imports count too.

/** Each folder may import only those before it. */
const LAYERS = {
  npm: ['base', 'wasm', 'model', 'codec', 'ops', 'render', 'entries', 'cli'],
  web: ['protocol', 'worker', 'state', 'components', 'shell', 'views'],
};

/** These are bundled apart from the library, so importing its files would copy its state. */
const CLIENTS = '^(web/|npm/cli/|npm/entries/(jest/|nested\\.ts))';
/** The library's files that hold no state and throw nothing that callers test. */
const SHAREABLE = '^npm/(base/(terminal|limits)|entries/launch)\\.ts$';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    ...Object.entries(LAYERS).flatMap(([root, layers]) =>
      layers.map((layer, i) =>
        forbid(
          `${root}-${layer}-imports-a-later-layer`,
          { path: `^${root}/${layer}/` },
          { path: `^${root}/`, pathNot: `^${root}/(${layers.slice(0, i + 1).join('|')})/` },
        ),
      ),
    ),
    forbid(
      'view-imports-another',
      { path: '^web/views/([^/]+)/' },
      { path: '^web/views/', pathNot: '^web/views/$1/' },
    ),
    forbid(
      'use-irlens-instead',
      { path: CLIENTS },
      { path: '^npm/', pathNot: [CLIENTS, SHAREABLE], dependencyTypesNot: ['aliased-tsconfig'] },
    ),
    forbid('library-imports-outside', { path: '^npm/' }, { path: '^(web|scripts|bench|tests)/' }),
    forbid(
      'explorer-imports-outside',
      { path: '^web/' },
      { path: '^(npm/cli|scripts|bench|tests)/' },
    ),
    forbid('circle', {}, { circular: true, viaOnly: { pathNot: '^npm/model/schema\\.ts$' } }),
    // A Node has a Schema and a Schema makes Nodes, so their types cannot but name each other.
    forbid(
      'circle-at-run-time',
      {},
      { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    ),
  ],
  options: {
    includeOnly: '^(npm|web|scripts|bench|tests)/',
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
  },
};
