import { z } from 'zod';
import { LIBRARY_KINDS } from '../library-kinds';
import { id, name } from './fields';
import { family } from './operation';
import { webAddress } from './web';

const operation = family('Copilot');

const toolUse = z.object({
  name: z.string(),
  /** The other server that it belongs to; null for one of ours. */
  source: z.string().nullable(),
  input: z.record(z.string(), z.unknown()),
  status: z.enum(['asking', 'running', 'done', 'failed', 'declined']),
  request_id: z.string().nullable(),
  /** PNG files in base64. */
  images: z.array(z.string()),
  /** The library item that it changed, and the revision that this made. */
  change: z
    .object({
      kind: z.enum(LIBRARY_KINDS),
      id: z.string(),
      verb: z.string(),
      revision: z.number(),
      undone: z.boolean(),
    })
    .nullable(),
});

const entry = z.object({
  id: z.string(),
  kind: z.enum(['trader', 'copilot', 'tool', 'notice']),
  /** For a tool: why it asks, or why it failed. */
  text: z.string(),
  tool: toolUse.nullable(),
});

export type ToolUse = z.infer<typeof toolUse>;
export type Entry = z.infer<typeof entry>;

const source = z.object({
  id: z.string(),
  name: z.string(),
  command: z.string().nullable(),
  url: z.string().nullable(),
  allowed_tools: z.array(z.string()),
});

export type Source = z.infer<typeof source>;

export const copilotOperations = {
  list_conversations: operation({
    description: 'Lists the latest 100 conversations, and says whether a provider is set up.',
    access: 'person',
    input: {},
    output: {
      conversations: z.array(z.object({ id: z.string(), title: z.string(), updated_at: z.string() })),
      has_provider: z.boolean(),
    },
  }),
  get_conversation: operation({
    description: 'Gets a conversation’s entries, oldest first.',
    access: 'person',
    input: { conversation_id: id },
    output: { title: z.string(), busy: z.boolean(), read_outside_text: z.boolean(), entries: z.array(entry) },
  }),
  send_copilot_message: operation({
    description:
      'Says something to the Copilot, in a new conversation unless one is given. The answer arrives as events.',
    access: 'person',
    input: {
      conversation_id: id.optional(),
      text: z.string().trim().min(1).max(100_000),
      screen: z.string().max(200).default('').describe('The screen that is open'),
      quotes_outside_text: z.boolean().default(false).describe('The text includes something from the web or a model'),
    },
    output: { conversation_id: z.string() },
  }),
  stop_copilot: operation({
    description: 'Stops the answer that is under way, and withdraws a request that it was waiting on.',
    access: 'person',
    input: { conversation_id: id },
    output: {},
  }),
  answer_copilot: operation({
    description: 'Allows or declines a tool call that the Copilot asked about.',
    access: 'person',
    input: { entry_id: id, allow: z.boolean() },
    output: {},
  }),
  undo_copilot_change: operation({
    description: 'Undoes a tool call’s change to a library item, unless the item has changed since.',
    access: 'person',
    input: { entry_id: id },
    output: {},
  }),
  delete_conversation: operation({
    description: 'Deletes a conversation. What it changed stays changed.',
    access: 'person',
    input: { conversation_id: id },
    output: {},
  }),
  list_copilot_sources: operation({
    description: 'Lists the other MCP servers that the Copilot may read from.',
    access: 'person',
    input: {},
    output: { sources: z.array(source) },
  }),
  add_copilot_source: operation({
    description: 'Adds an MCP server by command or address. None of its tools is offered until it is ticked.',
    access: 'person',
    input: { name, command: z.string().trim().min(1).max(2000).optional(), url: webAddress.optional() },
    output: { source },
  }),
  list_source_tools: operation({
    description: 'Connects to a source and lists its tools.',
    access: 'person',
    input: { source_id: id },
    output: { tools: z.array(z.object({ name: z.string(), description: z.string(), read_only: z.boolean() })) },
  }),
  allow_source_tools: operation({
    description: 'Sets which of a source’s read-only tools the Copilot is offered.',
    access: 'person',
    input: { source_id: id, tools: z.array(z.string().max(200)).max(30) },
    output: { source },
  }),
  remove_copilot_source: operation({
    description: 'Removes a source.',
    access: 'person',
    input: { source_id: id },
    output: {},
  }),
};
