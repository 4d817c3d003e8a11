import type { Command } from '#engine/strategy/commands';
import type { Standing } from '#engine/strategy/live';
import { toIso } from '#shared/units';
import type { Venue } from '../../markets/accounts/venues';
import type { Trade } from '../../trading/orders/ledger/tables';
import type { Trading } from '../../trading/orders/orders';
import type { Intent } from '../../trading/orders/path/planner';
import type { Session } from '../../trading/sessions/tables';

export const tradesOf = (trading: Trading, venue: Venue, sessionId: string): Trade[] =>
  trading.trades.activeIn(venue.key).filter((trade) => trade.sessionId === sessionId);

/** The venue as a deployment may see it. A strategy knows a trade by its id in the ledger. */
export async function standingOf(trading: Trading, venue: Venue, session: Session): Promise<Standing> {
  const { balance, equity } = await venue.reader.state();
  const [contract, quote] = await Promise.all([venue.feed.contract(session.symbol), venue.feed.quote(session.symbol)]);
  const held = (status: Trade['status']) =>
    tradesOf(trading, venue, session.id)
      .filter((trade) => trade.status === status)
      .map(({ id, symbol, side, volume, entryPrice, stopLoss, takeProfit, openedAt }) => ({
        ...{ ticket: id, tag: null, symbol, side, volume, stopLoss, takeProfit },
        price: entryPrice,
        time: openedAt,
      }));
  return { contract, quote, balance, equity, positions: held('open'), orders: held('pending') };
}

/** A command as a request for the order path. Null for a trade that is not this deployment's, or is gone. */
export function intentOf(trading: Trading, venue: Venue, session: Session, command: Command): Intent | null {
  if (command.kind === 'open') {
    const wish = {
      symbol: session.symbol,
      side: command.side,
      order_type: command.type,
      price: command.price ?? undefined,
      stop_loss: command.stopLoss,
      take_profit: command.takeProfit ?? undefined,
      volume: command.lots ?? undefined,
      risk_percent: command.riskPercent ?? undefined,
      expires_at: command.expiresAt === null ? undefined : toIso(command.expiresAt),
    };
    return trading.planner.entry(venue, wish, session);
  }

  const trade = tradesOf(trading, venue, session.id).find(({ id }) => id === command.ticket);
  if (!trade) return null;
  const change = (wish: Omit<Parameters<Trading['planner']['change']>[0], 'trade_id'>) =>
    trading.planner.change({ ...wish, trade_id: trade.id }, { ofSession: true });
  if (command.kind === 'cancel') return change({ action: 'cancel' });
  if (command.kind === 'close') {
    const whole = command.lots === null || command.lots === trade.volume;
    return change(whole ? { action: 'close' } : { action: 'partial_close', volume: command.lots ?? undefined });
  }
  if ((command.stopLoss ?? command.takeProfit ?? command.price) === null) return null;
  const { stopLoss, takeProfit, price } = command;
  return change({
    action: 'modify',
    stop_loss: stopLoss ?? undefined,
    take_profit: takeProfit ?? undefined,
    price: price ?? undefined,
  });
}
