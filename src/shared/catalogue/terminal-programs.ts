import { z } from 'zod';
import { accountId, check } from './fields';
import { family } from './operation';
import { protectionsSchema } from './protections';

const ofAccounts = family('Accounts');
const ofRisk = family('Risk');

export const programOperations = {
  install_terminal_program: ofAccounts({
    description: 'Copies one of Countersign’s own expert advisors into an account’s terminal, and compiles it there.',
    access: 'person',
    input: { account_id: accountId, program: z.enum(['guard', 'reporter']) },
    output: { path: z.string() },
  }),
};

const guardView = {
  /** `lapsed` when it is stored as on, and the trader’s signature for that is gone. */
  state: z.enum(['unsupported', 'off', 'on', 'lapsed']),
  /** On, running, allowed to trade and up to date. */
  ready: z.boolean(),
  checks: z.array(check),
  /** What it was last told to do. Null until the app has read the account. */
  duties: z
    .object({
      on_breach: protectionsSchema.shape.on_breach,
      /** The equity at which it acts, with the buffer. */
      levels: z.array(z.object({ label: z.string(), equity: z.number() })),
      /** The trader’s floors that only the app keeps. */
      not_kept: z.array(z.string()),
      next_flatten: z.string().nullable(),
      alternatives: z.number(),
      covers_until: z.string(),
    })
    .nullable(),
};

export const guardOperations = {
  get_terminal_guard: ofRisk({
    description: 'Gets whether the guard in an account’s terminal is running and may trade, and what it would do.',
    access: 'person',
    input: { account_id: accountId },
    output: guardView,
  }),
  set_terminal_guard: ofRisk({
    description: 'Lets the guard in the terminal close and cancel on this login while the app is away, or stops that.',
    access: 'person',
    input: { account_id: accountId, enabled: z.boolean() },
    output: guardView,
  }),
};
