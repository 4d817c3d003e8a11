import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { TOOL_SERVER_NAME } from '../../platform/models/local/confinement';
import { runLocalAgent } from '../../platform/models/local/local-agent';
import type { Conversations } from './conversations';
import { warnOfEnding } from './endings';
import { recentHistory, type SpokenTurn } from './model-turn';
import type { ToolRunner } from './tool-runner';

/**
 * Serves a turn's tools at a secret loopback address for as long as the turn lasts. A local agent is given
 * this and not the stdio server itself, so that its calls pass the same questions to the trader as a model's.
 */
async function serveTools(turn: SpokenTurn, runner: ToolRunner) {
  const path = `/${randomBytes(24).toString('hex')}`;
  const http = createServer(async (request, response) => {
    if (request.url !== path || request.method !== 'POST')
      return response.writeHead(request.url === path ? 405 : 404).end();
    const server = new Server({ name: TOOL_SERVER_NAME, version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, () => ({
      tools: turn.tools.map(({ name, description, inputSchema, readOnly }) => ({
        name,
        description,
        inputSchema,
        annotations: { readOnlyHint: readOnly },
      })),
    }));
    server.setRequestHandler(CallToolRequestSchema, async ({ params }, call) => {
      turn.flush();
      // An agent that hangs up on a call would never learn its outcome, so its card or question goes too.
      const signal = AbortSignal.any([turn.signal, call.signal]);
      const { text, isError, images = [] } = await runner.run({ ...turn, signal }, params.name, params.arguments ?? {});
      const pictures = images.map((data) => ({ type: 'image' as const, mimeType: 'image/png', data }));
      return { content: [{ type: 'text', text }, ...pictures], isError };
    });
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    response.on('close', () => void server.close());
    await server.connect(transport);
    await transport.handleRequest(request, response);
  }).listen(0, '127.0.0.1');
  await once(http, 'listening');
  return {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}${path}`,
    close: () => http.close().closeAllConnections(),
  };
}

/** Lets a local agent answer. It is started afresh for each turn, and told what was said before. */
export const createLocalTurn =
  ({ conversations, runner }: { conversations: Conversations; runner: ToolRunner }) =>
  async (command: string, turn: SpokenTurn): Promise<void> => {
    const { conversationId, instructions, signal, onText } = turn;
    const { messages } = conversations.get(conversationId);
    const tools = await serveTools(turn, runner);
    try {
      const { text, stopReason } = await runLocalAgent({
        command,
        prompt: `${instructions}\n\nUse only the ${TOOL_SERVER_NAME} tools. Answer the last message of this conversation:\n${JSON.stringify(recentHistory(messages))}`,
        tools: { url: tools.url, names: turn.tools.map(({ name }) => name) },
        signal,
        onText,
        onOutsideText: () => conversations.update(conversationId, { tainted: true }),
      });
      if (text) conversations.update(conversationId, { messages: [...messages, { role: 'assistant', content: text }] });
      if (!signal.aborted) warnOfEnding(turn, stopReason === 'max_tokens' ? 'cut' : 'whole', text);
    } finally {
      tools.close();
    }
  };
