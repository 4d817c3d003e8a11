import { z } from 'zod';
import { PROFILES } from '../pipe';
import { accessOperations } from './access';
import { family } from './operation';

const operation = family('Connecting an agent');

export const AGENT_CLIENTS = ['claude-desktop', 'claude-code', 'codex', 'gemini', 'cursor', 'vscode'] as const;
export type AgentClient = (typeof AGENT_CLIENTS)[number];

const client = z.enum(AGENT_CLIENTS);
const profile = z.enum(PROFILES);

const configFileSchema = z.object({
  path: z.string(),
  /** `outdated` is an entry of ours that starts another installation or database. */
  state: z.enum(['absent', 'current', 'outdated', 'unreadable']),
  profile: profile.nullable(),
  problem: z.string().nullable(),
});
export type ConfigFileView = z.infer<typeof configFileSchema>;

const clientSetupSchema = z.object({
  id: client,
  name: z.string(),
  installed: z.boolean(),
  recommended_profile: profile,
  afterwards: z.string(),
  files: z.array(configFileSchema),
  configurations: z.record(profile, z.string()),
});
export type ClientSetup = z.infer<typeof clientSetupSchema>;

const changed = z.array(z.object({ path: z.string(), backup: z.string().nullable() }));

export const connectOperations = {
  ...accessOperations,
  get_agent_setup: operation({
    description: 'Gives each MCP client’s configuration, the state of its files, and each profile’s cost in tokens.',
    access: 'person',
    input: {},
    output: {
      clients: z.array(clientSetupSchema),
      profiles: z.array(z.object({ profile, tools: z.number(), tokens: z.number() })),
    },
  }),
  add_to_agent: operation({
    description: 'Merges the server into an MCP client’s configuration files, after a backup of each.',
    access: 'person',
    input: { client, profile },
    output: { changed },
  }),
  remove_from_agent: operation({
    description: 'Takes the server out of an MCP client’s configuration files, after a backup of each.',
    access: 'person',
    input: { client },
    output: { changed },
  }),
  send_test_toast: operation({
    description: 'Shows a toast with a button, and waits up to 30 s for it to be pressed.',
    access: 'person',
    input: {},
    output: { pressed: z.boolean() },
  }),
};
