import type { Topic } from '#shared/catalogue/alerts';
import type { MessageView } from '#shared/catalogue/messages';

/** Something to tell the trader, on any channel. */
export interface Notice {
  topic: Topic;
  severity: MessageView['severity'];
  title: string;
  body: string;
  /** An agent's own words. Each channel sets them apart, under `QUOTE_LABEL`. */
  quoted?: string | undefined;
  /** The request that a waiting card is for. */
  requestId?: string | undefined;
}

export const QUOTE_LABEL = 'In the agent’s words:';

/** Control characters, and the marks that reverse the order in which text is shown. */
const UNSEEN = /(?!\n)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

export function plain(text: string, maxLength: number): string {
  const visible = text.replace(UNSEEN, ' ').trim();
  return (visible.length > maxLength ? `${visible.slice(0, maxLength - 1)}…` : visible).toWellFormed();
}

export const oneLine = (text: string, maxLength: number): string => plain(text.replace(/\s+/g, ' '), maxLength);
