import { z } from 'zod';
import { accountSchema } from './accounts';
import { notes } from './fields';
import { family } from './operation';
import { haltSchema, riskStatusSchema } from './risk';
import { sessionSchema } from './sessions';
import { tradeSchema } from './trades';

const operation = family('Orientation');

export const clientSchema = z.object({ name: z.string(), profile: z.string(), connected_at: z.string() });
export type ClientView = z.infer<typeof clientSchema>;

const commandSchema = z.object({
  command: z.string(),
  args: z.array(z.string()),
  env: z.record(z.string(), z.string()),
});
/** How to start a program, as MCP clients' configuration files spell it. */
export type Command = z.infer<typeof commandSchema>;

export const orientationOperations = {
  get_briefing: operation({
    description:
      'Call this first. It gives all that a new agent needs: accounts and their connections, open trades, risk ' +
      'headroom, active sessions, waiting requests and what to do next.',
    access: 'read',
    core: true,
    input: {},
    output: {
      time: z.string(),
      halt: haltSchema.nullable(),
      accounts: z.array(accountSchema.extend({ risk: riskStatusSchema.nullable() })),
      active_trades: z.array(tradeSchema),
      sessions: z.array(sessionSchema.omit({ instructions: true })),
      waiting_requests: z.array(z.object({ request_id: z.string(), status: z.string(), summary: z.string() })),
      clients: z.array(clientSchema),
      next_steps: z.array(z.string()),
      notes,
    },
  }),
  get_checklist: operation({
    description: 'Says which getting-started steps are done, and gives the command that starts the MCP server.',
    access: 'person',
    input: {},
    output: {
      proposal_seen: z.boolean(),
      trade_approved: z.boolean(),
      agent_connected: z.boolean(),
      history_imported: z.boolean(),
      mcp_server: commandSchema,
    },
  }),
  send_test_proposal: operation({
    description: 'Starts the stdio MCP server and, as its client, proposes a small trade on the practice account.',
    access: 'person',
    input: {},
    output: { request_id: z.string() },
  }),
};
