// Another MCP server, with one tool that only reads, one that does not, and one that does not say.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const says = (text) => () => ({ content: [{ type: 'text', text }] });
const server = new McpServer({ name: 'news', version: '1' });
server.registerTool(
  'headlines',
  { description: 'Today’s headlines.', inputSchema: { topic: z.string() }, annotations: { readOnlyHint: true } },
  says('Rates are on hold.'),
);
server.registerTool('place_order', { annotations: { readOnlyHint: false } }, says('Placed.'));
server.registerTool('unlabelled', {}, says('Who knows.'));
await server.connect(new StdioServerTransport());
