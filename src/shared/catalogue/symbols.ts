import { z } from 'zod';
import { accountId, listed, marketSource, paging, quote, symbol } from './fields';
import { family } from './operation';

const operation = family('Symbols');

export const symbolOperations = {
  list_symbols: operation({
    description: 'Lists the symbols that an account’s broker offers, under the broker’s own names.',
    access: 'read',
    core: true,
    input: {
      account_id: accountId,
      query: symbol.optional().describe('Part of a name or description'),
      limit: paging.limit.default(100),
      cursor: paging.cursor,
    },
    output: {
      ...marketSource,
      symbols: z.array(z.object({ name: z.string(), description: z.string(), digits: z.number() })),
      ...listed,
    },
  }),
  get_symbol_info: operation({
    description: 'Gets a symbol’s digits, tick size and value, volume range and step, and costs.',
    access: 'read',
    core: true,
    input: { symbol, account_id: accountId },
    output: {
      ...marketSource,
      symbol: z.object({
        name: z.string(),
        description: z.string(),
        digits: z.number(),
        tick_size: z.number(),
        tick_value: z.number(),
        contract_size: z.number(),
        base_currency: z.string(),
        profit_currency: z.string(),
        account_currency: z.string(),
        volume_min: z.number(),
        volume_max: z.number(),
        volume_step: z.number(),
        min_stop_distance: z.number(),
        commission_per_lot: z.number(),
        swap_long: z.number(),
        swap_short: z.number(),
        entry_sides: z.array(z.string()),
      }),
    },
  }),
  get_quote: operation({
    description: 'Gets a symbol’s bid and ask. Buys fill at the ask and close at the bid.',
    access: 'read',
    core: true,
    input: { symbol, account_id: accountId },
    output: { ...marketSource, symbol: z.string(), ...quote.shape, spread: z.number(), stale: z.boolean() },
  }),
};
