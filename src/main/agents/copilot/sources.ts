import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { parseArgsStringToArgv } from 'string-argv';
import type { Actor } from '#shared/actor';
import type { Handlers } from '#shared/catalogue';
import type { Source } from '#shared/catalogue/copilot';
import { AppError, messageOf, notFound } from '#shared/errors';
import { storedValue } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';
import { createMcpLink, type McpLink } from './mcp-link';

const MAX_SOURCES = 10;

/** A tool that says nothing of itself is taken to change things. */
export const isReadOnly = ({ annotations }: Tool): boolean =>
  annotations?.readOnlyHint === true && annotations.destructiveHint !== true;

function transportOf({ command, url }: Source) {
  if (url) return new StreamableHTTPClientTransport(new URL(url));
  const [program = '', ...args] = parseArgsStringToArgv(command ?? '');
  return new StdioClientTransport({ command: program, args, stderr: 'ignore' });
}

export type Sources = ReturnType<typeof createSources>;

/** Other MCP servers, as sources of information only. */
export function createSources({ db, changes, newId }: Uses<'db' | 'changes' | 'newId'>) {
  const stored = storedValue<Source[]>(db, 'copilot_sources', []);
  const links = new Map<string, McpLink>();

  function get(id: string): Source {
    const source = stored.get().find((other) => other.id === id);
    if (!source) throw notFound('source', id, 'list_copilot_sources');
    return source;
  }

  function open(source: Source) {
    const link = links.get(source.id) ?? createMcpLink('Countersign', () => transportOf(source));
    links.set(source.id, link);
    return link.open().catch((error: unknown) => {
      throw new AppError('unavailable', `${source.name} cannot be reached: ${messageOf(error).slice(0, 300)}`);
    });
  }

  const save = (actor: Actor, action: `source.${string}`, id: string, next: Source | null) =>
    changes.commit(() => {
      const others = stored.get().filter((source) => source.id !== id);
      stored.set((next ? [...others, next] : others).sort((a, b) => a.name.localeCompare(b.name)));
      changes.record(actor, action, id, { name: next?.name, tools: next?.allowed_tools });
    });

  const handlers: Handlers<
    'list_copilot_sources' | 'add_copilot_source' | 'list_source_tools' | 'allow_source_tools' | 'remove_copilot_source'
  > = {
    list_copilot_sources: () => ({ sources: stored.get() }),

    async add_copilot_source({ name, command = null, url = null }, { actor }) {
      if ((command === null) === (url === null))
        throw new AppError('invalid_input', 'Give a command or an address, and not both.');
      if (stored.get().length >= MAX_SOURCES) throw new AppError('conflict', `${MAX_SOURCES} sources is the limit.`);
      const source = { id: newId('src'), name, command, url, allowed_tools: [] };
      await open(source);
      save(actor, 'source.added', source.id, source);
      return { source };
    },

    list_source_tools: async ({ source_id }) => ({
      tools: (await open(get(source_id))).tools.map((tool) => ({
        name: tool.name,
        description: tool.description?.slice(0, 300) ?? '',
        read_only: isReadOnly(tool),
      })),
    }),

    async allow_source_tools({ source_id, tools: allowed_tools }, { actor }) {
      const { tools } = await open(get(source_id));
      const refused = allowed_tools.find((name) => !tools.some((tool) => tool.name === name && isReadOnly(tool)));
      if (refused)
        throw new AppError(
          'invalid_input',
          `${refused} is not a read-only tool of that server, so it cannot be offered.`,
        );
      const source = { ...get(source_id), allowed_tools };
      save(actor, 'source.updated', source_id, source);
      return { source };
    },

    async remove_copilot_source({ source_id }, { actor }) {
      save(actor, 'source.removed', get(source_id).id, null);
      await links.get(source_id)?.close();
      links.delete(source_id);
      return {};
    },
  };

  return {
    handlers,
    list: stored.get,
    open,
    close: () => Promise.all([...links.values()].map((link) => link.close())),
  };
}
