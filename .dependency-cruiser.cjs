/** The areas of each tree, lowest first. An area imports only itself and those before it. */
const AREAS = {
  main: ['platform', 'markets', 'library', 'trading', 'agents', 'strategies', 'review', 'app'],
  renderer: ['kit', 'library', 'desk', 'testing', 'agents', 'home', 'setup', 'frame'],
};

const within = (tree, areas) => `^src/${tree}/(${areas.join('|')})/`;
const error = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    error('no-cycles', {}, { circular: true }),
    error('resolvable', {}, { couldNotResolve: true }),
    error('shared-imports-only-itself', { path: '^src/shared' }, { path: '^src/(?!shared)' }),
    error(
      'only-shared',
      { path: '^src/(engine|renderer|preload|mcp-server)/' },
      { path: '^src/', pathNot: '^src/(shared|$1)/' },
    ),
    error('no-io', { path: '^src/(shared|engine|renderer)/' }, { dependencyTypes: ['core'] }),
    error('main-has-no-ui', { path: '^src/main' }, { path: '^src/(renderer|preload)' }),
    error('only-shells-use-the-relay', { path: '^src/main/(?!app/shell/)' }, { path: '^src/mcp-server' }),
    error(
      'electron-stays-in-its-shell',
      { pathNot: '^src/(main/app/shell/electron|preload)/' },
      { path: 'node_modules/electron/' },
    ),
    ...Object.entries(AREAS).flatMap(([tree, areas]) => [
      error(`${tree}-has-only-its-areas`, { path: `^src/${tree}/[^/]+/`, pathNot: within(tree, areas) }, {}),
      ...areas
        .slice(1)
        .map((area, index) =>
          error(
            `${tree}-${area}-comes-later`,
            { path: within(tree, areas.slice(0, index + 1)) },
            { path: within(tree, [area]) },
          ),
        ),
    ]),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default'],
      mainFields: ['module', 'main'],
    },
  },
};
