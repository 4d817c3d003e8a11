import type { RequestPermissionRequest, RequestPermissionResponse, ToolCallUpdate } from '@agentclientprotocol/sdk';
import { z } from 'zod';
import { TOOL_SERVER_NAME } from './confinement';

const ours = z.literal(TOOL_SERVER_NAME);

/** The protocol does not say whose tool a call is for, so each program has its way. A model writes none of these. */
const MARKED_AS_OURS = z.union([
  z.object({ _meta: z.object({ claudeCode: z.object({ mcpServer: z.object({ name: ours }) }) }) }),
  z.object({ _meta: z.object({ 'gemini-cli': z.object({ mcp: z.object({ server_name: ours }) }) }) }),
  z.object({ _meta: z.object({ is_mcp_tool_call: z.literal(true) }), rawInput: z.object({ server: ours }) }),
]);

/** The whole title must be our server's name and a tool's: a command or a path can hold our name too. */
const TITLED_AS_OURS = new RegExp(
  `^((mcp\\W*_*)?${TOOL_SERVER_NAME}(_+|[.:/] ?)\\w+|\\w+ \\(${TOOL_SERVER_NAME} MCP Server\\))$`,
  'i',
);

export const isOurTool = (call: ToolCallUpdate): boolean =>
  MARKED_AS_OURS.safeParse(call).success ||
  ((call.kind ?? 'other') === 'other' && TITLED_AS_OURS.test(call.title ?? ''));

/** Files, shells and the agent's own web access are refused. Only a call to our server is let through, and once. */
export function createPermissions(hasTools: boolean) {
  const announced = new Map<string, ToolCallUpdate>();
  return {
    announce: (call: ToolCallUpdate) => void announced.set(call.toolCallId, call),

    answer({ toolCall, options, _meta }: RequestPermissionRequest): RequestPermissionResponse {
      // Codex's request names no tool. The call that it announced under the same id does.
      const call = (_meta?.is_mcp_tool_approval === true && announced.get(toolCall.toolCallId)) || toolCall;
      const wanted = hasTools && isOurTool(call) ? 'allow_once' : 'reject_once';
      const option = options.find(({ kind }) => kind === wanted);
      return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
    },
  };
}
