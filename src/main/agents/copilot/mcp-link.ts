import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';

const MOST_PAGES = 10;

export type McpLink = ReturnType<typeof createMcpLink>;

/** A client that connects when it is first needed, and again after its server has gone. */
export function createMcpLink(clientName: string, transport: () => Transport) {
  let connection: Promise<{ client: Client; tools: Tool[] }> | null = null;

  async function connect() {
    const client = new Client({ name: clientName, version: '1' });
    client.onclose = () => (connection = null);
    try {
      await client.connect(transport());
      const tools: Tool[] = [];
      let cursor: string | undefined;
      for (let page = 0; page === 0 || (cursor && page < MOST_PAGES); page++) {
        const listed = await client.listTools({ cursor });
        tools.push(...listed.tools);
        cursor = listed.nextCursor;
      }
      return { client, tools };
    } catch (error) {
      await client.close();
      connection = null;
      throw error;
    }
  }

  return {
    open: () => (connection ??= connect()),
    close: async () =>
      void (await connection?.then(
        ({ client }) => client.close(),
        () => null,
      )),
  };
}
