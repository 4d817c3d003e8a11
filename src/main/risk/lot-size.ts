import { entryPrice } from '../../engine/market';
import { marginOf, riskOf, volumeForRisk } from '../../engine/pricing';
import { newEntry } from '../../engine/risk/entry';
import { largestVolume, reasonsFrom, shareOf } from '../../engine/risk/rules';
import type { Input, Output } from '../../shared/catalogue';
import { AppError } from '../../shared/errors';
import { formatMoney, percentOf, toMajor, toMinor } from '../../shared/money';
import type { Lots } from '../../shared/units';
import { tradeSourceOf, type Venue } from '../accounts/venues';
import { resolveSymbol } from '../brokers/symbols';
import type { Readings } from './readings';
import type { Rulebook } from './rulebook';

export async function calculateLotSize(
  { rulebook, readings }: { rulebook: Rulebook; readings: Readings },
  venue: Venue,
  wish: Input<'calculate_lot_size'>,
): Promise<Output<'calculate_lot_size'>> {
  const { stop_loss: stopLoss, risk_percent, risk_amount } = wish;
  if ((risk_percent === undefined) === (risk_amount === undefined)) {
    throw new AppError('invalid_input', 'Give exactly one of risk_percent and risk_amount.');
  }
  const symbol = await resolveSymbol(venue.feed, wish.symbol);
  const [contract, quote] = await Promise.all([venue.feed.contract(symbol), venue.feed.quote(symbol)]);
  const side = wish.side ?? (stopLoss < (wish.price ?? quote.bid) ? 'buy' : 'sell');
  const price = wish.price ?? entryPrice(side, quote);
  if (side === 'buy' ? stopLoss >= price : stopLoss <= price) {
    const way = side === 'buy' ? 'below' : 'above';
    throw new AppError('invalid_input', `The stop_loss of a ${side} must be ${way} its entry price, ${price}.`);
  }

  const assessment = await rulebook.assess(venue, readings);
  const { equity, currency } = assessment.own.snapshot;
  const budget = risk_percent === undefined ? toMinor(risk_amount ?? 0, currency) : shareOf(equity, risk_percent);
  const fitting = volumeForRisk(contract, side, price, stopLoss, budget);
  const volume = fitting < contract.volumeMin ? 0 : fitting;
  const riskAt = (lots: Lots) => riskOf(contract, side, lots, price, stopLoss);
  const order = {
    symbol,
    side,
    type: 'market',
    price,
    stopLoss,
    takeProfit: wish.take_profit ?? null,
    expiresAt: null,
  } as const;
  const entryOf = (lots: Lots) => newEntry(contract, { ...order, volume: lots }, quote);
  const [asked, biggest] = [entryOf(volume || contract.volumeMin), entryOf(contract.volumeMax)];
  const tooSmall = `The minimum of ${contract.volumeMin} lots risks ${formatMoney(riskAt(contract.volumeMin), currency)}. Volume is never rounded up.`;

  return {
    ...tradeSourceOf(venue),
    symbol,
    side,
    price,
    volume,
    risk: toMajor(riskAt(volume), currency),
    risk_percent: equity > 0 ? percentOf(riskAt(volume), equity) : 0,
    margin: toMajor(marginOf(contract, volume, price), currency),
    largest_volume: largestVolume(biggest, rulebook.objections(assessment, biggest)),
    reasons: reasonsFrom(asked, rulebook.objections(assessment, asked)),
    notes: volume === 0 ? [tooSmall] : [],
  };
}
