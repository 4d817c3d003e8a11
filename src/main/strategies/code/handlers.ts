import type { Handlers } from '#shared/catalogue';
import { AppError } from '#shared/errors';
import { pageOfList, WHOLE_LIST } from '../../platform/db/paging';
import type { Compiled, Compiler } from './compiler/compiler';
import { GUIDE, searchApi } from './help';
import type { Strategies, Strategy } from './strategies';

type Names =
  | 'get_strategy_help'
  | 'search_strategy_api'
  | 'list_strategies'
  | 'get_strategy'
  | 'compile_strategy'
  | 'write_strategy'
  | 'delete_strategy';

const rowOf = ({ source: _source, ...row }: Strategy) => row;
const viewOf = ({ diagnostics, build }: Compiled) => ({
  ok: build !== null,
  diagnostics,
  manifest: build?.manifest ?? null,
});

export function strategyHandlers({
  strategies,
  compiler,
}: {
  strategies: Strategies;
  compiler: Compiler;
}): Handlers<Names> {
  return {
    get_strategy_help: () => ({
      guide: GUIDE,
      declarations: compiler.declarations(),
      example: strategies.starterSource('trend-pullback'),
    }),

    async search_strategy_api({ query }) {
      const entries = searchApi(await compiler.entries(), query);
      const notes = entries.length === 0 ? ['Nothing matches. get_strategy_help holds the whole API.'] : [];
      return { entries, ...WHOLE_LIST, notes };
    },

    list_strategies: (input) => pageOfList('strategies', strategies.list().map(rowOf), input),

    async get_strategy({ strategy_id, revision }) {
      const strategy = strategies.at(strategy_id, revision);
      return { strategy, ...viewOf(await compiler.compile(strategy.source)) };
    },

    compile_strategy: async ({ source }) => viewOf(await compiler.compile(source)),

    async write_strategy({ strategy_id, base_revision, name, description, source }, { actor }) {
      if (strategy_id !== undefined) strategies.get(strategy_id);
      else if (name === undefined) throw new AppError('invalid_input', 'A new strategy needs a name.');
      const compiled = viewOf(await compiler.compile(source));
      if (!compiled.ok) return { strategy: null, ...compiled };
      const saved =
        strategy_id === undefined
          ? strategies.create(actor, { name: name as string, description, source })
          : strategies.update(actor, strategy_id, { name, description, source }, base_revision);
      return { strategy: rowOf(saved), ...compiled };
    },

    delete_strategy: ({ strategy_id }, { actor }) => ({ strategy: rowOf(strategies.trash(actor, strategy_id)) }),
  };
}
