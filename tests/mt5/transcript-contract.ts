import { expect } from 'vitest';
import { latestBars, rowsOf } from '#engine/bars';
import { netOf } from '#engine/holdings';
import { profitOf } from '#engine/pricing';
import { barStart } from '#engine/resample';
import { sum, toMinor } from '#shared/money';
import type { DealInfo, TradeRequest, TradeResult } from '../../src/main/markets/brokers/mt5/protocol';
import type { Transcript } from '../../src/main/markets/brokers/mt5/transcript';
import { replay } from './replay';

/** A request, an expiry, a filling mode or an order type that the server did not understand. */
const MALFORMED = [10013, 10022, 10030, 10035];
const CARRIED_OUT = [10009, 10010];

const symbolsIn = ({ reads }: Transcript) =>
  reads.flatMap(({ method, params }) => (method === 'bars' ? String(params.name) : []));

/** The part of the broker contract that holds for any account, whatever it has traded. */
export const TRANSCRIPT_CONTRACT = {
  async 'describes its market in UTC, with nothing from the future'(transcript: Transcript) {
    const { feed } = replay(transcript);
    expect(symbolsIn(transcript)).not.toEqual([]);
    for (const symbol of symbolsIn(transcript)) {
      const { tickSize, contractSize, volumeStep, volumeMin, swapDoubt } = await feed.contract(symbol);
      expect(Math.min(tickSize, contractSize, volumeStep, volumeMin), symbol).toBeGreaterThan(0);
      expect(swapDoubt).toBeUndefined();
      const { bid, ask } = await feed.quote(symbol);
      expect(ask, symbol).toBeGreaterThanOrEqual(bid);
      const times = rowsOf(await feed.bars(symbol, 'H4', latestBars(10))).map(({ time }) => time);
      expect(times, symbol).toEqual(times.map((time) => barStart(time, 'H4', feed.zone(symbol))).sort());
      expect(times.at(-1), symbol).toBeLessThanOrEqual(feed.now());
      const moves = await feed.moves(symbol, feed.now() - 5000, feed.now());
      expect(moves.at(-1)?.close, symbol).toBe(bid);
    }
  },

  async 'values each position as the broker does'(transcript: Transcript) {
    const { feed, reader } = replay(transcript);
    const { positions } = await reader.state();
    for (const held of positions.filter(({ symbol }) => symbolsIn(transcript).includes(symbol))) {
      const ours = profitOf(await feed.contract(held.symbol), held.side, held.volume, held.price, held.currentPrice);
      expect(Math.abs(ours - held.profit), held.symbol).toBeLessThanOrEqual(1 + Math.abs(held.profit) * 0.02);
    }
  },

  async 'books every deal once, and its deals add up to its positions'(transcript: Transcript) {
    const { reader } = replay(transcript);
    const [deals, { positions }] = [await reader.deals(0), await reader.state()];
    const lists = transcript.reads.flatMap(({ method, result }) =>
      method.endsWith('deals') ? (result as DealInfo[]) : [],
    );
    const listed = [...new Map(lists.map((deal) => [deal.ticket, deal])).values()];
    const money = (deal: DealInfo) =>
      toMinor(deal.profit + deal.commission + deal.fee + deal.swap, transcript.currency);
    expect(sum(deals, netOf)).toBe(sum(listed, money));
    expect(new Set(deals.map(({ id }) => id)).size).toBe(deals.length);
    for (const { ticket, volume, side } of positions) {
      const own = deals.filter((deal) => deal.ticket === ticket && deal.side === side);
      if (own[0]?.kind !== 'in') continue;
      expect(sum(own, (deal) => (deal.kind === 'in' ? deal.volume : -deal.volume))).toBeCloseTo(volume, 8);
    }
  },

  async 'asks as the broker accepted, never as it found malformed, and understands its answers'(
    transcript: Transcript,
  ) {
    const { resend } = replay(transcript);
    for (const order of transcript.orders) {
      const { params, result: answer } = order.exchanges.at(-1) ?? {};
      const [asked, retcode] = [params?.request as TradeRequest, (answer as TradeResult | undefined)?.retcode ?? 0];
      const { request, result } = await resend(order, asked.comment ?? '');
      const about = `${JSON.stringify(asked)} was answered with ${retcode}`;
      if (MALFORMED.includes(retcode)) expect(request, about).not.toEqual(asked);
      if (CARRIED_OUT.includes(retcode)) expect([request, result.outcome], about).toEqual([asked, 'done']);
      expect(JSON.stringify(result), about).not.toContain('not documented');
    }
  },
};
