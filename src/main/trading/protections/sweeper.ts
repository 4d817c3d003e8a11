import type { Occasion } from '#engine/risk/occasions';
import type { Venue } from '../../markets/accounts/venues';
import type { Target } from '../orders/goals/goal';
import type { Trade } from '../orders/ledger/tables';
import type { Trading } from '../orders/orders';
import type { Agreement } from './agreements';

/** What an occasion has set out to end. */
export interface Sweep {
  why: string;
  targets: Target[];
  /** Whether it goes on after its occasion. Once news has passed there is nothing left to protect from. */
  lasts: boolean;
  /** Met, for the targets that it has now. */
  met: boolean;
}

export type Sweeper = ReturnType<typeof createSweeper>;

/** Works out which trades a protection is to end, and has them pursued. */
export function createSweeper({ trading: { trades, pursuit } }: { trading: Pick<Trading, 'trades' | 'pursuit'> }) {
  async function targetIn(venue: Venue, { flattens, concerns, spares }: Occasion, trade: Trade): Promise<Target[]> {
    // A symbol whose contract cannot be read may be the one that the news is about, but must not be closed inside it.
    const contract = concerns && (await venue.feed.contract(trade.symbol).catch(() => null));
    if (contract && !concerns(contract)) return [];
    const closes = flattens && contract !== null && !(contract && spares?.(contract));
    if (closes) return [{ tradeId: trade.id, closes }];
    const cancels = (flattens || trade.requestId !== null) && (await hasPending(venue, trade));
    return cancels ? [{ tradeId: trade.id, closes }] : [];
  }

  /** A partly filled order is an open trade with a remainder that can still fill. */
  async function hasPending(venue: Venue, { status, orderType, ticket }: Trade): Promise<boolean> {
    if (status === 'pending' || orderType === 'market') return status === 'pending';
    return (await venue.reader.state()).orders.some((order) => order.ticket === ticket);
  }

  return {
    /**
     * An occasion ends the trades that it finds as it begins, and any of ours that were then still on their way. One
     * that the trader opens afterwards is their own affair.
     */
    async plan(venue: Venue, occasion: Occasion, earlier: Sweep | undefined): Promise<Sweep> {
      const listed = earlier?.met ? [] : (earlier?.targets ?? []);
      const isListed = ({ id }: Trade) => listed.some(({ tradeId }) => tradeId === id);
      const active = trades.activeIn(venue.key);
      const isKnown = ({ id }: Trade) => earlier?.targets.some(({ tradeId }) => tradeId === id);
      const candidates = active.filter(
        (trade) => !earlier || isListed(trade) || (trade.requestId !== null && !isKnown(trade)),
      );
      const due = (await Promise.all(candidates.map((trade) => targetIn(venue, occasion, trade)))).flat();
      if (earlier?.met && due.length === 0) return earlier;

      const dueOf = (tradeId: string) => due.find((target) => target.tradeId === tradeId);
      const isActive = (tradeId: string) => active.some(({ id }) => id === tradeId);
      const spared = listed.filter(({ tradeId, closes }) => closes && isActive(tradeId) && !dueOf(tradeId)?.closes);
      const why = `${occasion.why} Closing inside its blackout would be a breach.`;
      if (spared.length > 0)
        pursuit.giveUp(
          venue,
          occasion.key,
          spared.map(({ tradeId }) => tradeId),
          why,
        );
      const ended = listed.filter((target) => !dueOf(target.tradeId) && !spared.includes(target));
      const targets = [...ended, ...due].sort((a, b) => a.tradeId.localeCompare(b.tradeId));
      return { why: occasion.why, targets, lasts: !occasion.concerns, met: targets.length === 0 };
    },

    pursue(venue: Venue, { by }: Agreement, key: string, sweep: Sweep, turn: { stands(): boolean; onMet(): void }) {
      const grant = { kind: 'protection', by, riskShown: null } as const;
      return pursuit.advance({ key, venue, grant, why: sweep.why, targets: sweep.targets }, turn);
    },

    drop(venue: Venue, key: string, { targets, met }: Sweep, why: string): void {
      if (!met)
        pursuit.giveUp(
          venue,
          key,
          targets.map(({ tradeId }) => tradeId),
          why,
        );
    },
  };
}
