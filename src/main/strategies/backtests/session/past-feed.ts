import type { Simulation } from '#engine/backtest/simulation';
import { barStart } from '#engine/resample';
import { AppError } from '#shared/errors';
import type { FeedKind } from '#shared/trading';
import type { Feed } from '../../../markets/brokers/broker';
import type { BarSource } from '../bar-source';
import { type Guise, quoteIn } from './disguise';

export interface Shown {
  source: BarSource;
  guise: Guise;
}

/** The market as it stood at the simulation's time. A bar that had not closed by then is never read. */
export function pastFeed(simulation: Simulation, kind: FeedKind, traded: Shown, references: Shown[]): Feed {
  const all = [traded, ...references];

  function shown(symbol: string): Shown {
    const found = all.find(({ guise }) => guise.contract.name === symbol);
    if (!found) throw new AppError('unknown_symbol', `There is no history of ${symbol}.`);
    return found;
  }

  return {
    kind: () => kind,
    now: () => simulation.time + traded.guise.shiftMs,
    era: () => 'backtest',
    zone: (symbol) => shown(symbol).guise.zone,
    symbols: async () => all.map(({ guise }) => guise.contract),
    contract: async (symbol) => shown(symbol).guise.contract,
    quote: async () => quoteIn(traded.guise, simulation.quote()),
    async bars(symbol, timeframe, query) {
      const { source, guise } = shown(symbol);
      const to = Math.min(query.to - guise.shiftMs, barStart(simulation.time, timeframe, source.zone));
      return guise.bars(await source.read(timeframe, { ...query, from: Math.max(0, query.from - guise.shiftMs), to }));
    },
    moves: async () => [],
    subscribe: () => () => {},
  };
}
