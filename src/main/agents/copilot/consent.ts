import type { OfferedTool } from './toolbox';

/** An address in the one spelling under which it is compared. The fragment never reaches a server. */
export function plainUrl(text: unknown): string | null {
  if (typeof text !== 'string' || !URL.canParse(text)) return null;
  return Object.assign(new URL(text), { hash: '' }).href;
}

export const urlsIn = (text: string): string[] =>
  (text.match(/https?:\/\/[^\s<>"]+/g) ?? [])
    .flatMap((found) => [found, found.replace(/[.,;:!?)\]]+$/, '')])
    .flatMap((url) => plainUrl(url) ?? []);

interface Exposure {
  tainted: boolean;
  knownUrls: readonly string[];
}

/**
 * Why the trader must be asked before a call, or null. Outside text may be giving the model orders, so after
 * it nothing is changed, and no words or address of the model's choosing are sent out, without a click.
 */
export function reasonToAsk(
  { tainted, knownUrls }: Exposure,
  tool: Pick<OfferedTool, 'name' | 'readOnly' | 'source'>,
  input: Record<string, unknown>,
): string | null {
  if (!tainted) return null;
  if (tool.source) return Object.keys(input).length > 0 ? `This sends the details below to ${tool.source}.` : null;
  if (!tool.readOnly)
    return 'This changes something, and the conversation has read outside text that may be steering it.';
  if (tool.name === 'web_search')
    return 'This sends the words below to your search service. They could carry your data.';
  if (tool.name === 'web_fetch' && !knownUrls.includes(plainUrl(input.url) ?? '')) {
    return 'Neither you nor a search result gave this address. It could carry your data to a stranger.';
  }
  return null;
}
