/** The folders of src/main, lowest first. A folder may import its own row and the rows above it in this list. */
const LAYERS = [
  ['runtime', 'db', 'events', 'jobs', 'messages', 'settings', 'secrets'],
  ['brokers'],
  ['accounts', 'market', 'news'],
  ['library', 'ai', 'web'],
  ['risk'],
  ['sessions'],
  ['trading'],
  ['context', 'observation', 'toasts', 'protections', 'mandates'],
  ['autopilot', 'strategies'],
  ['backtest', 'research', 'journal', 'copilot', 'alerts', 'drafts', 'system'],
  ['briefing', 'connect'],
  ['transport'],
  ['app'],
  ['shell'],
];

const inMain = (names) => `^src/main/(${names.join('|')})(/|$)`;
const error = (name, from, to, more = {}) => ({ name, severity: 'error', from, to, ...more });

module.exports = {
  forbidden: [
    error('no-cycles', {}, { circular: true }),
    error(
      'no-folder-cycles',
      { path: '^src/(main|renderer)/[^/]+$' },
      { path: '^src/(main|renderer)/[^/]+$', circular: true },
      { scope: 'folder' },
    ),
    error('resolvable', {}, { couldNotResolve: true }),
    error('shared-imports-only-itself', { path: '^src/shared' }, { path: '^src/(?!shared)' }),
    error(
      'only-shared',
      { path: '^src/(engine|renderer|preload|mcp-server)/' },
      { path: '^src/', pathNot: '^src/(shared|$1)/' },
    ),
    error('no-io', { path: '^src/(shared|engine|renderer)/' }, { dependencyTypes: ['core'] }),
    error('main-has-no-ui', { path: '^src/main' }, { path: '^src/(renderer|preload)' }),
    error('only-shells-use-the-relay', { path: '^src/main/(?!shell/)' }, { path: '^src/mcp-server' }),
    error(
      'electron-stays-in-its-shell',
      { pathNot: '^src/(main/shell/electron|preload)/' },
      { path: 'node_modules/electron/' },
    ),
    error('every-folder-has-a-layer', { path: '^src/main/', pathNot: inMain(LAYERS.flat()) }, {}),
    ...LAYERS.slice(0, -1).map((layer, index) =>
      error(`layer-${layer[0]}`, { path: inMain(layer) }, { path: inMain(LAYERS.slice(index + 1).flat()) }),
    ),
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
