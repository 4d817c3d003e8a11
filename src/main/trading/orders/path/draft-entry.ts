import { partialVolume } from '#engine/exit-rules';
import type { Order } from '#engine/holdings';
import { entryPrice } from '#engine/market';
import { checkOrderTerms } from '#engine/order-rules';
import { riskOf, volumeForRisk } from '#engine/pricing';
import { shareOf } from '#engine/risk/rules';
import { exactLots } from '#engine/steps';
import type { Input } from '#shared/catalogue';
import { reason } from '#shared/denials';
import { AppError } from '#shared/errors';
import { type ExitRules, exitRulesSchema } from '#shared/exit-rules';
import { formatMoney } from '#shared/money';
import { fromIso } from '#shared/units';
import { loginOf } from '../../../markets/accounts/tables';
import type { Venue } from '../../../markets/accounts/venues';
import { resolveSymbol } from '../../../markets/brokers/symbols';
import type { LimitStore } from '../../risk/limits';
import type { Session } from '../../sessions/tables';
import type { Sight } from '../ledger/ledger';
import { cannotSee } from './assess';
import { type Draft, refusedDraft } from './draft';

/** An order as a caller words it: sized in lots or by risk, with the symbol in any letter case. */
export type OrderWish = Pick<
  Input<'preview_trade'>,
  'side' | 'volume' | 'risk_percent' | 'stop_loss' | 'take_profit' | 'order_type' | 'price' | 'expires_at'
> &
  ExitRules & { symbol: string };

/** A market order sized right at the limit would be denied by the first tick against it while the trader decides. */
const ROOM_FOR_DRIFT = 0.97;

export function exitRulesOf(wish: OrderWish): ExitRules | undefined {
  const rules = exitRulesSchema.parse(wish);
  return Object.values(rules).some((value) => value !== undefined) ? rules : undefined;
}

export function checkWish(wish: OrderWish): void {
  const { volume, risk_percent, stop_loss } = wish;
  if (exitRulesOf(wish) && stop_loss === undefined)
    throw new AppError('invalid_input', 'Exit rules are measured from a stop_loss, so they need one.');
  if (wish.partial_exit_percent !== undefined && wish.partial_exit_at_r === undefined) {
    throw new AppError('invalid_input', 'partial_exit_percent needs partial_exit_at_r.');
  }
  if ((volume === undefined) === (risk_percent === undefined)) {
    throw new AppError('invalid_input', 'Give exactly one of volume (lots) and risk_percent.');
  }
  if (risk_percent !== undefined && stop_loss === undefined) {
    throw new AppError('invalid_input', 'Sizing by risk_percent needs a stop_loss.');
  }
}

export type DraftEntry = (
  venue: Venue,
  wish: OrderWish,
  session: Session | null,
  look: Promise<Sight>,
) => Promise<Draft>;

export function createEntryDrafter(limits: LimitStore): DraftEntry {
  const draft: DraftEntry = async (venue, wish, session, look) => {
    const { feed, account, mode } = venue;
    const { equity } = (await look).state;
    const symbol = await resolveSymbol(feed, wish.symbol);
    if (session && ![session.symbol, ...session.otherSymbols].includes(symbol)) {
      const advice = `Add ${symbol} to other_symbols with update_session.`;
      return refusedDraft(reason('symbol_not_in_session', `The session does not trade ${symbol}. ${advice}`));
    }

    const [contract, quote] = await Promise.all([feed.contract(symbol), feed.quote(symbol)]);
    const terms: Omit<Order, 'volume'> = {
      symbol,
      side: wish.side,
      type: wish.order_type,
      price: wish.price ?? null,
      stopLoss: wish.stop_loss ?? null,
      takeProfit: wish.take_profit ?? null,
      expiresAt: wish.expires_at === undefined ? null : fromIso(wish.expires_at),
    };
    const notes: string[] = [];
    let volume = wish.volume ?? 0;

    if (wish.risk_percent !== undefined && terms.stopLoss !== null) {
      const problems = checkOrderTerms(contract, terms, quote, feed.now());
      if (problems.length > 0) return refusedDraft(...problems);
      let budget = shareOf(equity, wish.risk_percent);
      const limit = limits.effective(loginOf(account)).max_risk_per_trade_percent ?? Number.POSITIVE_INFINITY;
      const drifts = mode === 'live' && terms.type === 'market' && feed.kind() !== 'replay';
      if (drifts && wish.risk_percent <= limit && wish.risk_percent > limit * ROOM_FOR_DRIFT) {
        budget = shareOf(equity, limit * ROOM_FOR_DRIFT);
        notes.push(`Sized just under the ${limit}% limit, to leave room for the price to move before it is sent.`);
      }
      const price = terms.price ?? entryPrice(terms.side, quote);
      volume = volumeForRisk(contract, terms.side, price, terms.stopLoss, budget);
      if (volume === contract.volumeMax) notes.push(`Sized at ${symbol}’s maximum of ${volume} lots.`);
      if (volume < contract.volumeMin) {
        const smallest = riskOf(contract, terms.side, contract.volumeMin, price, terms.stopLoss);
        const message =
          `${wish.risk_percent}% of equity is ${formatMoney(budget, account.currency)}, and the minimum of ` +
          `${contract.volumeMin} lots risks ${formatMoney(smallest, account.currency)} with this stop. Volume is never rounded up.`;
        return refusedDraft(reason('invalid_volume', message));
      }
    }

    const exitRules = exitRulesOf(wish);
    const part = exitRules?.partial_exit_at_r === undefined ? null : partialVolume(exitRules, volume, contract);
    if (part !== null && Math.min(part, exactLots(volume - part)) < contract.volumeMin) {
      return refusedDraft(
        reason(
          'invalid_volume',
          `${volume} lots cannot be split for the partial exit: the minimum is ${contract.volumeMin}.`,
        ),
      );
    }

    const place = { accountId: account.id, mode, login: loginOf(account), currency: account.currency };
    const about = { side: terms.side, orderType: terms.type, digits: contract.digits, tradeId: null, prior: null };
    const instruction = { kind: 'open' as const, ...terms, volume };
    return { legs: [{ ...place, instruction, ...about, raisesRisk: true, risk: null, exitRules }], reasons: [], notes };
  };

  return (...given) =>
    draft(...given).catch((error: unknown) => {
      const unknownSymbol = error instanceof AppError && error.code === 'unknown_symbol';
      return refusedDraft(unknownSymbol ? reason('unknown_symbol', error.message) : cannotSee(error));
    });
}
