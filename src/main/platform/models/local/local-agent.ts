import type { InitializeResponse, NewSessionResponse, PromptResponse } from '@agentclientprotocol/sdk';
import { CONFINED_AGENTS, confinedAgentOf } from '#shared/local-agents';
import { withAgentProcess } from './agent-process';
import { TOOL_SERVER_NAME } from './confinement';
import { createPermissions, isOurTool } from './permissions';

export interface LocalTurn {
  /** The command line of a program that speaks the Agent Client Protocol on stdio. */
  command: string;
  prompt: string;
  /** The one MCP server that it is given. Without it, the agent has no tool that we allow. */
  tools?: { url: string; names: string[] };
  signal: AbortSignal;
  onText?(text: string): void;
  /** Runs when an agent that is not confined reports using a tool of its own, which may read from anywhere. */
  onOutsideText?(): void;
}

/** The switches mean nothing to another program, or to a version from before them. */
function checkIdentity(command: string, { agentInfo }: InitializeResponse): void {
  const known = confinedAgentOf(command);
  if (!known) return;
  const { label, calledItself, version, command: usual } = CONFINED_AGENTS[known];
  if (agentInfo?.name === calledItself && agentInfo.version.localeCompare(version, 'en', { numeric: true }) >= 0)
    return;
  const found = agentInfo ? `${agentInfo.name} ${agentInfo.version}` : 'a program that gives no name';
  throw new Error(
    `It is ${found}, whose own tools cannot be switched off. For ${label}, change the command to: ${usual}`,
  );
}

/** One prompt to a fresh agent process. */
export async function runLocalAgent({ command, prompt, tools, signal, onText, onOutsideText }: LocalTurn) {
  const { client, methods, ndJsonStream, PROTOCOL_VERSION } = await import('@agentclientprotocol/sdk');
  const toolNames = tools?.names ?? [];
  const hasOwnTools = !confinedAgentOf(command);
  const permissions = createPermissions(tools !== undefined);
  let isAsked = false;
  let text = '';

  const app = client({ name: 'Countersign' })
    .onRequest(methods.client.session.requestPermission, ({ params }) => permissions.answer(params))
    .onNotification(methods.client.session.update, ({ params: { update } }) => {
      if (update.sessionUpdate === 'tool_call') {
        permissions.announce(update);
        if (hasOwnTools && update.kind !== 'think' && !isOurTool(update)) onOutsideText?.();
      }
      if (!isAsked || update.sessionUpdate !== 'agent_message_chunk' || update.content.type !== 'text') return;
      text += update.content.text;
      onText?.(update.content.text);
    });

  const { stopReason } = await withAgentProcess({ command, toolNames, signal }, ({ cwd, input, output, meta, mode }) =>
    app.connectWith(ndJsonStream(input, output), async (agent) => {
      const greeting = await agent.request<InitializeResponse>(methods.agent.initialize, {
        protocolVersion: PROTOCOL_VERSION,
        clientCapabilities: { fs: { readTextFile: false, writeTextFile: false }, terminal: false },
      });
      checkIdentity(command, greeting);
      if (tools && !greeting.agentCapabilities?.mcpCapabilities?.http)
        throw new Error('It cannot use an MCP server over HTTP. Update it.');
      const { sessionId } = await agent.request<NewSessionResponse>(methods.agent.session.new, {
        cwd,
        mcpServers: tools ? [{ type: 'http' as const, name: TOOL_SERVER_NAME, url: tools.url, headers: [] }] : [],
        _meta: meta,
      });
      if (mode) await agent.request(methods.agent.session.setMode, { sessionId, modeId: mode });
      // Only what follows is the answer: Gemini CLI announces its mode as if its model had spoken.
      isAsked = true;
      return agent.request<PromptResponse>(methods.agent.session.prompt, {
        sessionId,
        prompt: [{ type: 'text', text: prompt }],
      });
    }),
  );
  return { text, stopReason };
}
