import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import type {
  InitializeResponse,
  NewSessionResponse,
  PromptResponse,
  RequestPermissionRequest,
  RequestPermissionResponse,
} from '@agentclientprotocol/sdk';
import { getDefaultEnvironment } from '@modelcontextprotocol/sdk/client/stdio.js';
import { spawn } from 'cross-spawn';
import { parseArgsStringToArgv } from 'string-argv';
import { AppError, messageOf } from '../../../shared/errors';

export const TOOL_SERVER_NAME = 'countersign';

export interface LocalTurn {
  /** The command line of a program that speaks the Agent Client Protocol on stdio. */
  command: string;
  prompt: string;
  /** The one MCP server that it is given. Without it, the agent has no tool that we allow. */
  toolsUrl?: string;
  signal: AbortSignal;
  onText?(text: string): void;
  /** Runs when the agent reports using a tool of its own that reads from elsewhere. */
  onOutsideText?(): void;
}

const NOT_OURS = ['read', 'edit', 'delete', 'move', 'search', 'execute', 'fetch', 'switch_mode'];

/** Files, shells and the agent's own web access are refused. Only a call to our server is let through, and once. */
function answerPermission(
  { toolCall, options }: RequestPermissionRequest,
  hasTools: boolean,
): RequestPermissionResponse {
  const ours =
    hasTools &&
    !NOT_OURS.includes(toolCall.kind ?? '') &&
    (toolCall.title ?? '').toLowerCase().includes(TOOL_SERVER_NAME);
  const option = options.find(({ kind }) => kind === (ours ? 'allow_once' : 'reject_once'));
  return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
}

/** One prompt to a fresh agent process, in an empty folder and with none of the app's environment. */
export async function runLocalAgent({ command, prompt, toolsUrl, signal, onText, onOutsideText }: LocalTurn) {
  const { client, methods, ndJsonStream, PROTOCOL_VERSION } = await import('@agentclientprotocol/sdk');
  const [program = '', ...args] = parseArgsStringToArgv(command);
  const cwd = await mkdtemp(join(tmpdir(), 'countersign-agent-'));
  const child = spawn(program, args, { cwd, env: getDefaultEnvironment(), signal, windowsHide: true });
  let complaint = '';
  let text = '';
  child.stderr?.on('data', (chunk) => (complaint = `${complaint}${chunk}`.slice(-300)));
  child.on('error', (error) => (complaint = error.message));

  const app = client({ name: 'Countersign' })
    .onRequest(methods.client.session.requestPermission, ({ params }) =>
      answerPermission(params, toolsUrl !== undefined),
    )
    .onNotification(methods.client.session.update, ({ params: { update } }) => {
      if (update.sessionUpdate === 'tool_call' && (update.kind === 'fetch' || update.kind === 'search'))
        onOutsideText?.();
      if (update.sessionUpdate !== 'agent_message_chunk' || update.content.type !== 'text') return;
      text += update.content.text;
      onText?.(update.content.text);
    });

  try {
    await once(child, 'spawn');
    const stream = ndJsonStream(
      Writable.toWeb(child.stdin as Writable),
      Readable.toWeb(child.stdout as Readable) as ReadableStream<Uint8Array>,
    );
    const { stopReason } = await app.connectWith(stream, async (agent) => {
      const clientCapabilities = { fs: { readTextFile: false, writeTextFile: false }, terminal: false };
      const { agentCapabilities } = await agent.request<InitializeResponse>(methods.agent.initialize, {
        protocolVersion: PROTOCOL_VERSION,
        clientCapabilities,
      });
      if (toolsUrl && !agentCapabilities?.mcpCapabilities?.http)
        throw new Error('It cannot use an MCP server over HTTP. Update it.');
      const mcpServers = toolsUrl
        ? [{ type: 'http' as const, name: TOOL_SERVER_NAME, url: toolsUrl, headers: [] }]
        : [];
      const { sessionId } = await agent.request<NewSessionResponse>(methods.agent.session.new, { cwd, mcpServers });
      return agent.request<PromptResponse>(methods.agent.session.prompt, {
        sessionId,
        prompt: [{ type: 'text', text: prompt }],
      });
    });
    return { text, stopReason };
  } catch (error) {
    throw new AppError('unavailable', `${program} failed: ${messageOf(error)} ${complaint}`.trim());
  } finally {
    // A launcher such as npx passes no signal on, but the agent behind it ends with its input.
    child.stdin?.destroy();
    child.kill();
    await rm(cwd, { recursive: true, force: true, maxRetries: 5 });
  }
}
