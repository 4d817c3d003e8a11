import type { Instruction } from '#engine/fills/instructions';
import type { Contract, Quote } from '#engine/market';
import {
  checkPendingLevels,
  checkPendingPrice,
  checkPositionLevels,
  checkVolume,
  widensStop,
} from '#engine/order-rules';
import { riskOf } from '#engine/pricing';
import { exactLots } from '#engine/steps';
import type { Input } from '#shared/catalogue';
import type { actionFields } from '#shared/catalogue/execution';
import { type Reason, reason } from '#shared/denials';
import { AppError } from '#shared/errors';
import type { Price } from '#shared/units';
import { loginOf } from '../../../markets/accounts/tables';
import type { Venue } from '../../../markets/accounts/venues';
import type { Sight } from '../ledger/ledger';
import type { Trade } from '../ledger/tables';
import type { TradeStore } from '../ledger/trade-store';
import type { Leg } from '../requests/leg';
import { type Draft, refusedDraft } from './draft';

export type ChangeWish = Pick<Input<'change_trade'>, keyof typeof actionFields>;

const ARGUMENTS: Record<ChangeWish['action'], { needs?: keyof ChangeWish; takes: (keyof ChangeWish)[] }> = {
  close: { needs: 'trade_id', takes: ['account_id', 'mode'] },
  partial_close: { needs: 'trade_id', takes: ['account_id', 'mode', 'volume'] },
  modify: { needs: 'trade_id', takes: ['account_id', 'mode', 'stop_loss', 'take_profit', 'price'] },
  cancel: { needs: 'trade_id', takes: ['account_id', 'mode'] },
  close_all: { takes: ['account_id', 'mode'] },
  cancel_all: { takes: ['account_id', 'mode'] },
};

/** An argument that the action would ignore is refused: `close` with a volume must not close everything. */
export function checkArguments({ action, ...given }: ChangeWish): void {
  const { needs, takes } = ARGUMENTS[action];
  const refuse = (problem: string) => new AppError('invalid_input', `${action} ${problem}`);
  const stray = Object.keys(given).find((name) => name !== needs && !takes.includes(name as keyof ChangeWish));
  if (stray) throw refuse(`takes no ${stray}.${stray === 'volume' ? ' Use partial_close.' : ''}`);
  if (needs && given.trade_id === undefined) throw refuse('needs a trade_id, from list_active_trades.');
  if (action === 'partial_close' && given.volume === undefined) throw refuse('needs a volume.');
  if (action === 'modify' && (given.stop_loss ?? given.take_profit ?? given.price) === undefined) {
    throw refuse('needs a stop_loss, a take_profit or a price.');
  }
}

function legFor(venue: Venue, trade: Trade, instruction: Instruction, raisesRisk = false): Leg {
  const { side, orderType, digits, volume, entryPrice: price, stopLoss, takeProfit } = trade;
  const prior = { pending: trade.status === 'pending', volume, price, stopLoss, takeProfit };
  const place = {
    accountId: venue.account.id,
    mode: venue.mode,
    login: loginOf(venue.account),
    currency: venue.account.currency,
  };
  return { ...place, instruction, side, orderType, digits, tradeId: trade.id, prior, raisesRisk, risk: null };
}

const closeOf = ({ ticket, symbol }: Trade, volume: number): Instruction => ({ kind: 'close', ticket, symbol, volume });
const cancelOf = ({ ticket, symbol }: Trade): Instruction => ({ kind: 'cancel', ticket, symbol });
const drafted = (legs: Leg[], reasons: Reason[] = []): Draft => ({ legs, reasons, notes: [] });
const nothingToDo = (message: string) => refusedDraft(reason('nothing_to_do', message));

/** Null while the broker cannot be reached. That must not stop an exit, so the broker is then left to validate it. */
type Market = { contract: Contract; quote: Quote } | null;

function partialClose(venue: Venue, trade: Trade, volume: number, market: Market): Draft {
  const rest = exactLots(trade.volume - volume);
  const problems = market ? checkVolume(market.contract, volume) : [];
  if (rest < 0) problems.push(reason('invalid_volume', `Only ${trade.volume} lots are open.`));
  else if (market && rest > 0 && rest < market.contract.volumeMin) {
    problems.push(
      reason('invalid_volume', `It would leave ${rest} lots, below the minimum of ${market.contract.volumeMin}.`),
    );
  }
  return drafted([legFor(venue, trade, closeOf(trade, volume))], problems);
}

function modify(venue: Venue, trade: Trade, wish: ChangeWish, market: Market): Draft {
  const { ticket, symbol, side, orderType: type } = trade;
  const pending = trade.status === 'pending';
  if (!pending && wish.price !== undefined)
    return refusedDraft(reason('invalid_price', 'Only a pending order’s price can move.'));
  const level = (given: number | undefined, present: Price | null) => (given === undefined ? present : given || null);
  const levels = {
    stopLoss: level(wish.stop_loss, trade.stopLoss),
    takeProfit: level(wish.take_profit, trade.takeProfit),
  };
  const price = wish.price ?? trade.entryPrice;
  const moved = price !== trade.entryPrice;
  if (!moved && levels.stopLoss === trade.stopLoss && levels.takeProfit === trade.takeProfit) {
    return nothingToDo('The trade has those levels already.');
  }

  const problems: Reason[] = [];
  if (market && pending) {
    if (moved) problems.push(...checkPendingPrice(market.contract, { side, type, price }, market.quote));
    problems.push(...checkPendingLevels(market.contract, side, levels, price));
  } else if (market) {
    const asked = { stopLoss: wish.stop_loss || null, takeProfit: wish.take_profit || null };
    problems.push(...checkPositionLevels(market.contract, side, asked, market.quote));
  }
  const instruction: Instruction = { kind: 'modify', ticket, symbol, price: pending ? price : null, ...levels };
  const leg = legFor(venue, trade, instruction, moved || widensStop(side, trade.stopLoss, levels.stopLoss));
  const riskAt = (entry: Price, stop: Price | null) =>
    market && stop !== null ? riskOf(market.contract, side, trade.volume, entry, stop) : null;
  const prior = leg.prior && { ...leg.prior, risk: riskAt(trade.entryPrice, trade.stopLoss) };
  return drafted([{ ...leg, prior, risk: riskAt(price, levels.stopLoss) }], problems);
}

export type DraftChange = (venue: Venue, wish: ChangeWish, look: Promise<Sight>) => Promise<Draft>;

/** Drafts from the ledger, which the look has just refreshed, or which is the last that we know. */
export const createChangeDrafter =
  (trades: TradeStore): DraftChange =>
  async (venue, wish, look) => {
    const sight = await look.catch(() => null);
    /** A partly filled order is an open trade that still has something to cancel. */
    function cancelling(trade: Trade): Leg[] {
      const order = sight?.state.orders.find(({ ticket }) => ticket === trade.ticket);
      if (!order) return trade.status === 'pending' ? [legFor(venue, trade, cancelOf(trade))] : [];
      const resting = { ...trade, status: 'pending' as const, volume: order.volume, entryPrice: order.price };
      return [legFor(venue, resting, cancelOf(trade))];
    }
    /** What still rests goes first, or it could fill after the close. */
    const closing = (trade: Trade): Leg[] =>
      trade.status === 'open' ? [...cancelling(trade), legFor(venue, trade, closeOf(trade, trade.volume))] : [];

    if (wish.trade_id === undefined) {
      const [legsOf, things] = wish.action === 'close_all' ? [closing, 'positions'] : [cancelling, 'pending orders'];
      const legs = trades.activeIn(venue.key).flatMap(legsOf);
      if (legs.length > 0) return drafted(legs);
      if (!sight) {
        return refusedDraft(reason('broker_offline', `The broker cannot be reached, and no ${things} are on record.`));
      }
      const none = `${venue.account.name} has no ${venue.mode} ${things}.`;
      return nothingToDo(wish.mode ? none : `${none} Virtual ones need mode "virtual".`);
    }

    const trade = trades.get(wish.trade_id);
    if (trade.ledger !== venue.key) return refusedDraft(reason('account_changed'));
    if (trade.status === 'closed' || trade.status === 'cancelled')
      return nothingToDo(`The trade is already ${trade.status}.`);
    if (wish.action === 'cancel') {
      const legs = cancelling(trade);
      return legs.length > 0 ? drafted(legs) : nothingToDo('It is an open position. Use close.');
    }
    if (wish.action !== 'modify' && trade.status === 'pending')
      return nothingToDo('It is a pending order. Use cancel.');
    if (wish.action === 'close') return drafted(closing(trade));

    const market = await Promise.all([venue.feed.contract(trade.symbol), venue.feed.quote(trade.symbol)]).then(
      ([contract, quote]) => ({ contract, quote }),
      () => null,
    );
    return wish.action === 'modify'
      ? modify(venue, trade, wish, market)
      : partialClose(venue, trade, wish.volume ?? 0, market);
  };
