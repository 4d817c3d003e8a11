import type { Mark } from '#engine/risk/watermarks';
import type { HandlersFor } from '#shared/catalogue';
import type { statusOperations } from '#shared/catalogue/risk';
import { toMajor, toMajorOrNull, toMinor } from '#shared/money';
import { toIso } from '#shared/units';
import { tradeSourceOf, type Venues } from '../../markets/accounts/venues';
import { type FloorNeeds, floorHandlers } from './drawdown-floor';
import type { KillSwitch } from './halt';
import { calculateLotSize } from './lot-size';
import type { RiskStatusOf } from './status';

interface Needs extends FloorNeeds {
  venues: Venues;
  killSwitch: KillSwitch;
  riskStatusOf: RiskStatusOf;
}

export function riskHandlers(needs: Needs): HandlersFor<typeof statusOperations> {
  const { changes, venues, venueOf, killSwitch, rulebook, readings, riskStatusOf } = needs;

  return {
    get_risk_status: (ledger) => riskStatusOf(venueOf(ledger)),

    async get_watermarks(ledger) {
      const venue = venueOf(ledger);
      const { marks, own } = await rulebook.assess(venue, readings);
      const { currency, balance, equity, dayStartBalance, breakEven, peakGain } = own.snapshot;
      const major = (money: number) => toMajor(money, currency);
      const view = ({ pnl, time }: Mark) => ({
        equity: major(dayStartBalance + pnl),
        pnl: major(pnl),
        time: toIso(time),
      });
      return {
        ...tradeSourceOf(venue),
        balance: major(balance),
        equity: major(equity),
        day_start: toIso(marks.dayStart),
        opening_balance: major(dayStartBalance),
        opening_equity: toMajorOrNull(
          marks.openingFloat === null ? null : dayStartBalance + marks.openingFloat,
          currency,
        ),
        day_high: view(marks.high),
        day_low: view(marks.low),
        highest_opening_balance: major(breakEven + peakGain),
      };
    },

    async set_opening_equity({ equity, ...ledger }, { actor }) {
      const venue = venueOf(ledger);
      const { marks, own } = await rulebook.assess(venue, readings);
      const openingFloat = toMinor(equity, own.snapshot.currency) - own.snapshot.dayStartBalance;
      const memory = rulebook.memories.of(venue);
      changes.commit(() => {
        memory.set({ ...memory.get(), marks: { ...marks, openingFloat } });
        changes.record(actor, 'risk.opening_equity_set', venue.account.id, { mode: venue.mode, equity });
      });
      return {};
    },

    ...floorHandlers(needs),

    calculate_lot_size: (wish) => calculateLotSize(needs, venues.get(wish.account_id, wish.mode), wish),

    halt_trading: ({ reason }, { actor }) => ({ halt: killSwitch.engage(actor, reason) }),

    get_halt: () => ({ halt: killSwitch.current() }),

    lift_halt(_input, { actor }) {
      killSwitch.lift(actor);
      return {};
    },
  };
}
