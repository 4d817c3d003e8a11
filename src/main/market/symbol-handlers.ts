import { isStale, type Quote } from '../../engine/market';
import { valueOfDistance } from '../../engine/pricing';
import { snapPrice } from '../../engine/steps';
import type { HandlersFor } from '../../shared/catalogue';
import type { symbolOperations } from '../../shared/catalogue/symbols';
import { toIso } from '../../shared/units';
import { marketSourceOf, type Venues } from '../accounts/venues';
import { resolveSymbol } from '../brokers/symbols';
import { pageOfList } from '../db/paging';

export const quoteView = ({ bid, ask, time }: Quote) => ({ bid, ask, time: toIso(time) });

export function symbolHandlers(venues: Venues): HandlersFor<typeof symbolOperations> {
  async function lookUp(input: { symbol: string; account_id?: string | undefined }) {
    const venue = venues.get(input.account_id);
    const symbol = await resolveSymbol(venue.feed, input.symbol);
    const [contract, quote] = await Promise.all([venue.feed.contract(symbol), venue.feed.quote(symbol)]);
    return { venue, contract, quote };
  }

  return {
    async list_symbols(input) {
      const venue = venues.get(input.account_id);
      const query = input.query?.toLowerCase() ?? '';
      const matching = (await venue.feed.symbols())
        .filter(({ name, description }) => `${name} ${description}`.toLowerCase().includes(query))
        .map(({ name, description, digits }) => ({ name, description, digits }));
      const { items, ...page } = pageOfList(matching, input);
      return { ...marketSourceOf(venue), symbols: items, ...page };
    },

    async get_symbol_info(input) {
      const { venue, contract, quote } = await lookUp(input);
      const tickValue = valueOfDistance(contract, contract.tickSize, 1, quote.bid) / contract.minorPerMajor;
      return {
        ...marketSourceOf(venue),
        symbol: {
          name: contract.name,
          description: contract.description,
          digits: contract.digits,
          tick_size: contract.tickSize,
          tick_value: Number(tickValue.toPrecision(6)),
          contract_size: contract.contractSize,
          base_currency: contract.baseCurrency,
          profit_currency: contract.profitCurrency,
          account_currency: contract.currency,
          volume_min: contract.volumeMin,
          volume_max: contract.volumeMax,
          volume_step: contract.volumeStep,
          min_stop_distance: contract.minStopDistance,
          commission_per_lot: contract.commissionPerLot,
          swap_long: contract.swapLong,
          swap_short: contract.swapShort,
          entry_sides: [...contract.entrySides],
        },
      };
    },

    async get_quote(input) {
      const { venue, contract, quote } = await lookUp(input);
      return {
        ...marketSourceOf(venue),
        symbol: contract.name,
        ...quoteView(quote),
        spread: snapPrice(quote.ask - quote.bid, contract),
        stale: isStale(quote, venue.feed.now()),
      };
    },
  };
}
