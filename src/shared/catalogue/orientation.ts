import { z } from 'zod';
import { accountSchema } from './accounts';
import { priceAlertSchema } from './alerts';
import { requestSchema } from './execution';
import { check, listed, notes } from './fields';
import { jobSchema } from './jobs';
import { family } from './operation';
import { haltSchema, riskStatusSchema } from './risk';
import { sessionSchema } from './sessions';
import { tradeSchema } from './trades';

const operation = family('Orientation');

const clientSchema = z.object({ name: z.string(), profile: z.string(), connected_at: z.string() });
export type ClientView = z.infer<typeof clientSchema>;

export const commandSchema = z.object({
  command: z.string(),
  args: z.array(z.string()),
  env: z.record(z.string(), z.string()),
});
/** How to start a program, as MCP clients' configuration files spell it. */
export type Command = z.infer<typeof commandSchema>;

const featureSchema = z.object({
  name: z.string(),
  available: z.boolean(),
  reason: z.string().nullable(),
  fix: z.string().nullable(),
});
export type Feature = z.infer<typeof featureSchema>;

const documentation = {
  access: 'read' as const,
  input: {
    topic: z.string().trim().max(100).optional(),
    section: z.string().trim().max(200).optional().describe('A heading in the topic'),
    part: z.int().min(1).max(1000).default(1),
  },
  output: {
    topic: z.string(),
    text: z.string(),
    topics: z.array(z.object({ topic: z.string(), title: z.string() })),
    notes,
  },
};

export const orientationOperations = {
  get_briefing: operation({
    description:
      'Call this first. It gives all that a new agent needs: accounts and their connections, open trades, risk ' +
      'headroom, active sessions and deployments, waiting requests, alerts, running jobs and what to do next.',
    access: 'read',
    core: true,
    input: {},
    output: {
      time: z.string(),
      halt: haltSchema.nullable(),
      accounts: z.array(accountSchema.extend({ risk: riskStatusSchema.nullable() })),
      active_trades: z.array(tradeSchema),
      exit_templates: z.array(z.object({ name: z.string(), summary: z.string() })),
      sessions: z.array(sessionSchema.omit({ instructions: true })),
      waiting_requests: z.array(
        requestSchema.pick({
          request_id: true,
          status: true,
          summary: true,
          account_id: true,
          session_id: true,
          requested_by: true,
          market_time: true,
          expires_at: true,
        }),
      ),
      deployments: z.array(
        z.object({
          id: z.string(),
          session_id: z.string(),
          name: z.string(),
          state: z.string(),
          symbol: z.string(),
          mode: z.string(),
        }),
      ),
      armed_alerts: z.array(
        z.object({
          id: z.string(),
          account_id: z.string(),
          symbol: z.string(),
          condition: z.string(),
          price: z.number(),
          summary: z.string(),
        }),
      ),
      your_fired_alerts: z.array(
        priceAlertSchema.pick({ id: true, account_id: true, summary: true, note: true, last_fired_at: true }),
      ),
      running_jobs: z.array(jobSchema.pick({ id: true, kind: true, title: true, progress: true })),
      clients: z.array(clientSchema),
      cursor: z.string(),
      next_steps: z.array(z.string()),
      notes,
    },
  }),
  get_capabilities: operation({
    description: 'Gives the app’s version and its features, with the reason and the fix for each that is unavailable.',
    access: 'read',
    core: true,
    input: {},
    output: { version: z.string(), platform: z.string(), features: z.array(featureSchema) },
  }),
  self_test: operation({
    description:
      'Checks the database, the MCP server, each account and its platform, and says how to fix what fails. It ' +
      'sends no order.',
    access: 'read',
    input: {},
    output: { ok: z.boolean(), checks: z.array(check) },
  }),
  get_connections: operation({
    description: 'Says which accounts’ brokers are online, why the others are not, and which agents are connected.',
    access: 'read',
    input: {},
    output: { accounts: z.array(accountSchema), clients: z.array(clientSchema) },
  }),
  get_documentation: operation({
    description: 'Reads the app’s manual. Without a topic it gives the introduction; every answer lists the topics.',
    core: true,
    ...documentation,
  }),
  get_cortiq_documentation: operation({ description: 'Another name for get_documentation.', ...documentation }),
  search_documentation: operation({
    description: 'Searches the manual. Pass a result’s topic and section to get_documentation.',
    access: 'read',
    input: { query: z.string().trim().min(1).max(200), limit: z.int().min(1).max(20).default(5) },
    output: { results: z.array(z.object({ topic: z.string(), section: z.string(), excerpt: z.string() })), ...listed },
  }),
  get_checklist: operation({
    description: 'Says which getting-started steps are done.',
    access: 'person',
    input: {},
    output: {
      proposal_seen: z.boolean(),
      alert_seen: z.boolean(),
      trade_approved: z.boolean(),
      agent_connected: z.boolean(),
      history_imported: z.boolean(),
    },
  }),
  send_test_proposal: operation({
    description: 'Starts the stdio MCP server and, as its client, proposes a small trade on the practice account.',
    access: 'person',
    input: {},
    output: { request_id: z.string() },
  }),
};
