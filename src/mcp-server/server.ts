import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema, type RequestId } from '@modelcontextprotocol/sdk/types.js';
import { AppError, messageOf } from '#shared/errors';
import type { McpBackend } from '#shared/mcp-backend';
import { version } from '../../package.json';
import { servePrompts } from './prompts';
import { serveResources } from './resources';
import { toolResult } from './results';

const INSTRUCTIONS =
  'Countersign lets you study markets and propose trades. The app enforces the trader’s limits, and the trader ' +
  'approves each live order. Call get_briefing first. A session’s mode is virtual (a simulated ledger, no ' +
  'approval) or live (the account’s broker). Tools that take a mode read the live side unless told otherwise. ' +
  'Live need not mean real: a result’s money and feed say whether its money and its prices are.';

const CONFIRM_WITHIN_MS = 120_000;
const CONFIRMATION = {
  type: 'object' as const,
  properties: { confirm: { type: 'boolean' as const, title: 'Yes, go ahead' } },
  required: ['confirm'],
};

/** The MCP server of both stdio and HTTP. It holds no logic: each call goes to the backend. */
export function createMcpServer(backend: McpBackend): Server {
  const server = new Server(
    { name: 'countersign', version },
    { capabilities: { tools: { listChanged: true }, resources: {}, prompts: {} }, instructions: INSTRUCTIONS },
  );

  /** Anything but a clear yes is a no. */
  const confirmer = (relatedRequestId: RequestId, signal: AbortSignal) => (message: string) =>
    server
      .elicitInput({ message, requestedSchema: CONFIRMATION }, { relatedRequestId, signal, timeout: CONFIRM_WITHIN_MS })
      .then(
        ({ action, content }) => action === 'accept' && content?.confirm === true,
        () => false,
      );

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: backend.tools() }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, requestId }) => {
    const confirm = server.getClientCapabilities()?.elicitation?.form ? confirmer(requestId, signal) : undefined;
    try {
      const outcome = await backend.call(params.name, params.arguments, signal, confirm);
      return toolResult(outcome, server.getClientVersion()?.name);
    } catch (error) {
      return toolResult({
        error: { code: error instanceof AppError ? error.code : 'internal', message: messageOf(error) },
      });
    }
  });
  serveResources(server, backend);
  servePrompts(server);
  return server;
}
