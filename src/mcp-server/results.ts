import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { ERRORS, type Outcome } from '../shared/errors';

/** Some clients show the model only the text and others only the structured content, so each is whole. */
export function toolResult(outcome: Outcome): CallToolResult {
  if ('result' in outcome) {
    const structuredContent = outcome.result as Record<string, unknown>;
    return { content: [{ type: 'text', text: JSON.stringify(structuredContent) }], structuredContent };
  }
  const { code, message } = outcome.error;
  const retry = ERRORS[code].retryable ? 'A later retry can help.' : 'Retrying it unchanged will not help.';
  return { isError: true, content: [{ type: 'text', text: `${code}: ${message} ${retry}` }] };
}
