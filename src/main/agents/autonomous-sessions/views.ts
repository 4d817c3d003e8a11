import type { Decision } from '#shared/autopilot';
import type { Saw, Transcript, UsedRevision } from '#shared/catalogue/cycles';
import type { MarketObservation } from '#shared/catalogue/observation';
import { toIso } from '#shared/units';
import type { Situation } from './cycle/situation';
import type { Wake } from './cycle/wake';

/** Keeps a result under 60 KB, even when the text takes three bytes a character. */
const TRANSCRIPT_PAGE = 14_000;
export const LONGEST_REASONING = 4000;

export const sawOf = ({ spec, quote, trades }: Situation, market: Pick<MarketObservation, 'timeframes'>): Saw => ({
  symbol: spec.name,
  digits: spec.digits,
  bid: quote.bid,
  ask: quote.ask,
  bars: market.timeframes.map(({ timeframe, candles }) => ({ timeframe, count: candles.length })),
  trades: trades.length,
});

export const decisionView = (decision: Decision | null, wake: Wake, revisions: UsedRevision[]) => ({
  action: decision?.action ?? null,
  reasoning: decision?.reasoning.slice(0, LONGEST_REASONING) ?? null,
  confidence: decision?.confidence ?? null,
  playbook: revisions.find(({ kind, id }) => kind === 'playbook' && id === decision?.playbook_id) ?? null,
  next_wake: decision && {
    at: toIso(wake.at),
    bar_close: wake.timeframe,
    price_above: wake.above,
    price_below: wake.below,
  },
});

export function transcriptPage(whole: Transcript | null, offset: number) {
  if (!whole) return { transcript: null, notes: [] };
  const text = `# System\n\n${whole.system}\n\n# Prompt\n\n${whole.prompt}\n\n# Answer\n\n${whole.answer ?? 'None.'}`;
  const end = offset + TRANSCRIPT_PAGE;
  const notes = end < text.length ? [`The transcript has ${text.length} characters. Pass offset ${end} for more.`] : [];
  return { transcript: text.slice(offset, end), notes };
}
