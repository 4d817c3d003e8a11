import { z } from 'zod';
import { accountSchema, serverKind } from './accounts';
import { commission, label, timezone } from './brokers';
import { demoTradeOperations } from './demo-trade';
import { draftOperations } from './drafts';
import { check, id, listed, name, symbol } from './fields';
import { family } from './operation';

const operation = family('Accounts');

const command = z.array(z.string().min(1).max(1000)).min(1).max(20).nullable();
const whichTerminal = {
  path: z.string().trim().min(1).max(1000),
  command: command.default(null),
  portable: z.boolean().default(false),
};

export const connectionOperations = {
  create_account: operation({
    description:
      'Names a MetaTrader 5 login and asks the trader to connect it. It stays offline, and counts as real money, ' +
      'until the trader binds a terminal and labels it in the app. A login can be added once.',
    access: 'write',
    input: { name, server: z.string().trim().min(1).max(100), login: z.int().positive() },
    output: { account: accountSchema },
  }),
  list_terminals: operation({
    description: 'Lists the MetaTrader 5 terminals on this PC, and the account that each is connected to.',
    access: 'read',
    input: {},
    output: {
      terminals: z.array(z.object({ name: z.string(), path: z.string(), account_id: z.string().nullable() })),
      ...listed,
    },
  }),
  record_terminal: operation({
    description: 'Gives a terminal’s answers to a few reads and to its latest orders, with nothing that names anyone.',
    access: 'person',
    input: { account_id: id, symbol: symbol.optional() },
    output: { transcript: z.unknown() },
  }),
  get_terminal_setup: operation({
    description: 'Says whether the app’s Python is installed, and which command last started a sidecar.',
    access: 'person',
    input: {},
    output: { python_ready: z.boolean(), install_job_id: z.string().nullable(), on_windows: z.boolean(), command },
  }),
  install_python: operation({
    description:
      'Makes the app’s private Python environment, with MetaQuotes’ package from PyPI, or updates that package.',
    access: 'person',
    input: {},
    output: { job_id: z.string() },
  }),
  probe_terminal: operation({
    description: 'Reads which account a terminal is logged in to. It saves nothing.',
    access: 'person',
    input: whichTerminal,
    output: {
      company: z.string(),
      server: z.string(),
      login: z.string(),
      currency: z.string(),
      balance: z.number(),
      hedging: z.boolean(),
      server_kind: serverKind,
      /** Null while no prices come in. */
      timezone: z.string().nullable(),
      checks: z.array(check),
      /** The record that this login already has, even if it was deleted. */
      account: accountSchema.nullable(),
    },
  }),
  connect_terminal: operation({
    description: 'Binds the login that a terminal was seen on to an account.',
    access: 'person',
    input: {
      ...whichTerminal,
      server: z.string(),
      login: z.string(),
      name,
      label,
      timezone,
      commission_per_lot: commission.default(0),
      make_default: z.boolean().default(false),
    },
    output: { account: accountSchema },
  }),
};

export const terminalOperations = { ...connectionOperations, ...demoTradeOperations, ...draftOperations };
