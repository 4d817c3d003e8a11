import { z } from 'zod';
import { ACCOUNT_LABELS, FEED_KINDS, MONEY_KINDS } from '../trading';
import { accountId, listed, mode, notes, tradeSource } from './fields';
import { family } from './operation';

const operation = family('Accounts');

export const accountSchema = z.object({
  id: z.string(),
  name: z.string(),
  label: z.enum(ACCOUNT_LABELS),
  money: z.enum(MONEY_KINDS),
  server: z.string(),
  login: z.string(),
  currency: z.string(),
  feed: z.enum(FEED_KINDS),
  is_default: z.boolean(),
  online: z.boolean(),
  offline_reason: z.string().nullable(),
  market_time: z.string(),
});

export type AccountView = z.infer<typeof accountSchema>;

export const accountOperations = {
  list_accounts: operation({
    description: 'Lists the trading accounts with their ids, price feeds and whether they hold real money.',
    access: 'read',
    core: true,
    input: {},
    output: { accounts: z.array(accountSchema), ...listed },
  }),
  get_account_info: operation({
    description: 'Gets an account’s balance, equity and margin from its broker. An offline broker is an error.',
    access: 'read',
    core: true,
    input: { account_id: accountId, mode: mode.default('live').describe('virtual reads the virtual ledger') },
    output: {
      ...tradeSource,
      account: accountSchema,
      balance: z.number(),
      equity: z.number(),
      margin: z.number(),
      free_margin: z.number(),
      notes,
    },
  }),
};
