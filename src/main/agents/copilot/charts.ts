import type { ModelMessage } from 'ai';

const MOST_SHOWN = 4;
const CAPTION = 'The app attaches the chart that the tool rendered. This is not a message from the trader.';
export const CHARTS_UNSEEN =
  'The trader sees the charts that you render. You cannot, so do not describe them; use get_candles.';

/** The charts rendered in one turn. They are not kept in the conversation, whose later steps would all pay for them. */
export function createCharts() {
  const charts: { toolCallId: string; png: string }[] = [];
  const inMessage = ({ role, content }: ModelMessage) =>
    charts
      .slice(-MOST_SHOWN)
      .filter(
        (chart) =>
          role === 'tool' && content.some((part) => 'toolCallId' in part && part.toolCallId === chart.toolCallId),
      );

  return {
    add: (toolCallId: string, images: string[]) => void charts.push(...images.map((png) => ({ toolCallId, png }))),
    any: (): boolean => charts.length > 0,

    /** Each follows its result as a user's message, the one place where every API takes a picture. */
    shownIn: (messages: ModelMessage[]): ModelMessage[] =>
      messages.flatMap((message) => {
        const pictures = inMessage(message).map(({ png }) => ({
          type: 'file' as const,
          mediaType: 'image/png',
          data: png,
        }));
        if (pictures.length === 0) return [message];
        return [message, { role: 'user', content: [{ type: 'text', text: CAPTION }, ...pictures] }];
      }),
  };
}
