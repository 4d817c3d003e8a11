import { z } from 'zod';
import { actorSchema } from '../actor';
import { SESSION_KINDS, SESSION_STATES } from '../session-states';
import { MONEY_KINDS } from '../trading';
import { accountId, id, listed, mode, name, paging, symbol } from './fields';
import { family } from './operation';

const operation = family('Sessions');

export const sessionSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(SESSION_KINDS),
  state: z.enum(SESSION_STATES),
  state_reason: z.string().nullable(),
  account_id: z.string(),
  mode,
  money: z.enum(MONEY_KINDS),
  symbol: z.string(),
  other_symbols: z.array(z.string()),
  data_package_id: z.string().nullable(),
  instructions: z.string(),
  revision: z.number(),
  archived: z.boolean(),
  created_by: actorSchema,
  created_at: z.string(),
});

export type SessionView = z.infer<typeof sessionSchema>;

const one = { session: sessionSchema };
const sessionId = id.describe('From list_sessions');
const otherSymbols = z.array(symbol).max(50).describe('Other symbols that it may trade');
const instructions = z.string().max(8000).describe('The plan, for whoever works in the session next');

export const sessionOperations = {
  list_sessions: operation({
    description: 'Lists trading sessions, newest first, without their instructions.',
    access: 'read',
    core: true,
    input: { state: z.enum(SESSION_STATES).optional(), account_id: id.optional(), ...paging },
    output: { sessions: z.array(sessionSchema.omit({ instructions: true })), ...listed },
  }),
  get_session: operation({
    description: 'Gets one session with its state and instructions.',
    access: 'read',
    core: true,
    input: { session_id: sessionId },
    output: one,
  }),
  create_external_session: operation({
    description:
      'Creates a session that you drive yourself; then call start_session. virtual fills at once on a simulated ' +
      'ledger; live goes to the account’s broker after the trader approves each order. A retry makes a second session.',
    access: 'write',
    core: true,
    input: {
      name,
      symbol,
      other_symbols: otherSymbols.default([]),
      mode: mode.default('virtual'),
      account_id: accountId,
      data_package_id: id.nullable().optional().describe('From list_data_packages; the default one if omitted'),
      instructions: instructions.default(''),
    },
    output: one,
  }),
  update_session: operation({
    description: 'Changes the given fields of a session. Open trades keep the mode they were opened in. Safe to retry.',
    access: 'write',
    core: true,
    idempotent: true,
    destructive: true,
    input: {
      session_id: sessionId,
      name: name.optional(),
      symbol: symbol.optional(),
      other_symbols: otherSymbols.optional(),
      mode: mode.optional(),
      data_package_id: id.nullable().optional(),
      instructions: instructions.optional(),
    },
    output: one,
  }),
  duplicate_session: operation({
    description: 'Copies a session’s settings into a new one that is not started. A retry makes a second copy.',
    access: 'write',
    input: { session_id: sessionId, name: name.optional() },
    output: one,
  }),
  start_session: operation({
    description: 'Starts or resumes a session, so that it may open trades. Safe to retry.',
    access: 'write',
    core: true,
    idempotent: true,
    input: { session_id: sessionId },
    output: one,
  }),
  pause_session: operation({
    description: 'Pauses a session and withdraws its waiting entries. Its trades stay open. Safe to retry.',
    access: 'write',
    idempotent: true,
    input: { session_id: sessionId },
    output: one,
  }),
  stop_session: operation({
    description:
      'Stops a session and withdraws its waiting entries. Its trades stay open: close them with ' +
      'execute_trade_action. Safe to retry.',
    access: 'write',
    core: true,
    idempotent: true,
    input: { session_id: sessionId },
    output: one,
  }),
  delete_session: operation({
    description:
      'Archives a session and keeps its record. Refused while it has trades or requests open. Safe to retry.',
    access: 'write',
    idempotent: true,
    destructive: true,
    input: { session_id: sessionId },
    output: one,
  }),
};
