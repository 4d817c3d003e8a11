import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import { catalogue, isOperationName } from '#shared/catalogue';
import type { Command } from '#shared/catalogue/orientation';
import { messageOf } from '#shared/errors';
import { OWN_RELAY } from '#shared/pipe';
import { MINUTE_MS } from '#shared/units';
import { COPILOT } from './conversations';
import { createMcpLink, type McpLink } from './mcp-link';
import { isReadOnly, type Sources } from './sources';

export interface OfferedTool extends Pick<Tool, 'name' | 'inputSchema'> {
  description: string;
  family: string;
  /** The other server's name; null for our own. */
  source: string | null;
  readOnly: boolean;
  /** Its result may hold text that a stranger wrote. */
  bringsOutsideText: boolean;
  call(input: Record<string, unknown>, signal?: AbortSignal): Promise<CallToolResult>;
}

type Client = Awaited<ReturnType<McpLink['open']>>['client'];

const offer = (client: Client, { name, description = '', inputSchema }: Tool) => ({
  name,
  description: description.slice(0, 2000),
  inputSchema,
  call: (input: Record<string, unknown>, signal?: AbortSignal) =>
    client.callTool({ name, arguments: input }, undefined, {
      signal,
      timeout: 11 * MINUTE_MS,
    }) as Promise<CallToolResult>,
});

export type Toolbox = ReturnType<typeof createToolbox>;

/** The Copilot reaches the app only as any agent does: through our stdio server, with an agent's rights. */
export function createToolbox({ mcpServer, sources }: { mcpServer: Command; sources: Sources }) {
  const ours = createMcpLink(
    COPILOT.name,
    () => new StdioClientTransport({ ...mcpServer, env: { ...mcpServer.env, [OWN_RELAY]: '1' }, stderr: 'ignore' }),
  );

  async function ownTools(): Promise<OfferedTool[]> {
    const { client, tools } = await ours.open();
    return tools.map((tool) => {
      const operation = isOperationName(tool.name) ? catalogue[tool.name] : null;
      const bringsOutsideText = operation?.openWorld === true && operation.access !== 'trade';
      return {
        ...offer(client, tool),
        family: operation?.family ?? 'Other',
        source: null,
        readOnly: isReadOnly(tool),
        bringsOutsideText,
      };
    });
  }

  return {
    close: ours.close,

    /** `problems` names the sources that could not be reached. */
    async open(): Promise<{ tools: OfferedTool[]; problems: string[] }> {
      const problems: string[] = [];
      const theirs = sources.list().map(async (source, index): Promise<OfferedTool[]> => {
        if (source.allowed_tools.length === 0) return [];
        const opened = await sources.open(source).catch((error: unknown) => void problems.push(messageOf(error)));
        if (!opened) return [];
        // Checked again here, since a server can change its tools after they were ticked.
        return opened.tools
          .filter((tool) => source.allowed_tools.includes(tool.name) && isReadOnly(tool))
          .map((tool) => ({
            ...offer(opened.client, tool),
            name: `source${index + 1}_${tool.name.replace(/\W/g, '_')}`.slice(0, 64),
            family: source.name,
            source: source.name,
            readOnly: true,
            bringsOutsideText: true,
          }));
      });
      return { tools: (await Promise.all([ownTools(), ...theirs])).flat(), problems };
    },
  };
}
