// The peer: the smallest unbundled server on the same SDK. Its one tool answers from memory.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const server = new McpServer({ name: 'one-tool', version: '1' });
server.registerTool('get_quote', { inputSchema: { symbol: z.string() } }, ({ symbol }) => ({
  content: [{ type: 'text', text: JSON.stringify({ symbol, bid: 1.1, ask: 1.1001, time: new Date().toISOString() }) }],
}));
await server.connect(new StdioServerTransport());
