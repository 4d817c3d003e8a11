import { drawdownOf } from '#engine/risk/drawdown';
import { toldPeak } from '#engine/risk/peaks';
import type { Handlers, Input } from '#shared/catalogue';
import { AppError } from '#shared/errors';
import type { Limits } from '#shared/limits';
import { formatMoney, toMajor, toMinor } from '#shared/money';
import { loginOf } from '../../markets/accounts/tables';
import type { Venue } from '../../markets/accounts/venues';
import type { Uses } from '../../platform/events/foundation';
import type { LimitStore } from './limits';
import type { Readings } from './readings';
import type { Rulebook } from './rulebook';

export interface FloorNeeds extends Uses<'changes'> {
  venueOf(ledger: Input<'get_risk_status'>): Venue;
  limits: LimitStore;
  rulebook: Rulebook;
  readings: Readings;
}

const refusal = (plain: string) => new AppError('invalid_input', `floor: ${plain}`, { field: 'floor', plain });

export const floorHandlers = ({
  changes,
  venueOf,
  limits,
  rulebook,
  readings,
}: FloorNeeds): Handlers<'set_drawdown_floor'> => ({
  async set_drawdown_floor({ floor, ...ledger }, { actor }) {
    const venue = venueOf(ledger);
    const { peaks, own } = await rulebook.assess(venue, readings);
    const { currency, equity } = own.snapshot;
    const trailsUnder = (set: Limits) => set.max_drawdown !== null && set.drawdown_trails !== 'fixed';
    // The firm's floor lies the trader's own figure below the peak, whatever an agent has tightened.
    const set = [...limits.setByTrader(loginOf(venue.account)), ...own.sets].find(trailsUnder);
    const drawdown = set && drawdownOf(set, own.snapshot);
    if (!set || !drawdown)
      throw new AppError('conflict', 'This account has no drawdown that trails. Set one in its limits.');

    const level = toMinor(floor, currency);
    if (level >= equity)
      throw refusal(
        `The floor must be below the equity of ${formatMoney(equity, currency)}, or the account is lost already.`,
      );
    if (level > drawdown.lock)
      throw refusal(
        `Your limits lock the floor at ${formatMoney(drawdown.lock, currency)}. If the firm’s is higher, change them.`,
      );
    const least = own.snapshot.capital - drawdown.size;
    if (set.initial_capital !== null && level < least)
      throw refusal(
        `The floor began at ${formatMoney(least, currency)}, and never falls. Give the level of equity, and not the room that is left.`,
      );

    let told = toldPeak(peaks, set.drawdown_trails, level + drawdown.size);
    // The firm's floor says nothing of a peak that only a tighter limit follows, and nobody else can give that one.
    if (own.sets.some((other) => trailsUnder(other) && other.drawdown_trails === 'intraday'))
      told = { ...told, missedEquity: false };
    const memory = rulebook.memories.of(venue);
    changes.commit(() => {
      memory.set({ ...memory.get(), peaks: told });
      changes.record(actor, 'risk.drawdown_floor_set', venue.account.id, { mode: venue.mode, floor });
    });
    const after = (await rulebook.assess(venue, readings)).own.snapshot;
    return { floor: toMajor(drawdownOf(set, after)?.floor ?? level, currency) };
  },
});
