import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { ERRORS, type Outcome } from '#shared/errors';

/** Given structured content, it passes its model nothing else, and so no picture. */
const CODEX = 'codex-mcp-client';

type Result = Record<string, unknown> & { images?: { mime_type: string; data?: string }[] };

/**
 * Some clients show the model only the text and others only the structured content, so each is whole.
 * Images travel once, as images: in the JSON their base64 would cost a model thousands of tokens.
 */
export function toolResult(outcome: Outcome, clientName?: string): CallToolResult {
  if ('result' in outcome) {
    const result = outcome.result as Result;
    const { images } = result;
    const structuredContent = images ? { ...result, images: images.map(({ data: _, ...about }) => about) } : result;
    const pictures = (images ?? []).flatMap(({ data, mime_type }) =>
      data ? { type: 'image' as const, data, mimeType: mime_type } : [],
    );
    const content = [{ type: 'text' as const, text: JSON.stringify(structuredContent) }, ...pictures];
    return pictures.length > 0 && clientName === CODEX ? { content } : { content, structuredContent };
  }
  const { code, message } = outcome.error;
  const retry = ERRORS[code].retryable ? 'A later retry can help.' : 'Retrying it unchanged will not help.';
  return { isError: true, content: [{ type: 'text', text: `${code}: ${message} ${retry}` }] };
}
