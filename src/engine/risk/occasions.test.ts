import { describe, expect, it } from 'vitest';
import type { Protections } from '#shared/catalogue/protections';
import { NO_LIMITS } from '#shared/limits';
import { toIso } from '#shared/units';
import { EURUSD, GBPUSD, paperAccount } from '../../../tests/support/risk';
import type { NewsSource } from './blackout';
import { nextTimeOfDay } from './curfew';
import { type Agreed, breachOccasions, breachSetsOf, reasonsToWait, timedOccasions } from './occasions';

const LIMITS = { ...NO_LIMITS, max_daily_loss_percent: 3, max_loss_streak: 2, news_blackout_impact: 'high' } as const;
const NOTHING = { on_breach: 'nothing', before_news: 'nothing', news_lead_minutes: 5 };
const friday = (clock: string) => Date.parse(`2025-03-07T${clock}Z`);

const CALENDAR: NewsSource = {
  between: () => [{ time: friday('13:30'), currency: 'EUR', impact: 'high', title: 'Rates' }],
  covers: () => true,
};

const agreed = (protections: Partial<Protections>): Agreed => ({
  protections: { ...NOTHING, ...protections } as Protections,
  sets: [LIMITS, NO_LIMITS],
});
const dueAt = (clock: string, protections: Partial<Protections>) =>
  timedOccasions(agreed(protections), CALENDAR, friday(clock));

describe('a protection', () => {
  it('is never due unless the trader agreed to it', () => {
    expect([breachSetsOf(agreed({})), dueAt('13:30', {})]).toEqual([[], []]);
  });

  it.each(['flatten', 'cancel_orders'] as const)('set to %s does only that, and not for a streak', (action) => {
    const terms = { on_breach: action, before_news: action };
    const atBreach = breachOccasions(agreed(terms), paperAccount(LIMITS).look(-3000).breaches);
    expect([...atBreach, ...dueAt('13:25', terms)]).toMatchObject(Array(2).fill({ flattens: action === 'flatten' }));
    expect(breachSetsOf(agreed(terms))).toEqual([{ ...LIMITS, max_loss_streak: null }, NO_LIMITS]);
  });

  it('at a set time flattens, and bars every symbol until the curfew ends', () => {
    const terms = { flatten_friday_at: '20:00', flatten_daily_at: '21:00' };
    expect(dueAt('19:59', terms)).toEqual([]);
    expect(dueAt('21:00', terms)).toMatchObject([{ flattens: true }, { flattens: true }]);
    expect(reasonsToWait(dueAt('20:00', terms), null)).toEqual([
      { code: 'protection_due', message: expect.stringMatching(/Fridays.*2025-03-10T00:00:00Z/) },
    ]);
  });

  it('before news comes by its lead, concerns that currency alone, and closes nothing inside the window', () => {
    const before = (clock: string) => dueAt(clock, { before_news: 'flatten' });
    expect(before('13:22:59')).toEqual([]);
    expect([EURUSD, GBPUSD, null].map((contract) => reasonsToWait(before('13:23'), contract).length)).toEqual([
      1, 0, 0,
    ]);
    const spared = (clock: string) => [EURUSD, GBPUSD].map((contract) => before(clock)[0]?.spares?.(contract));
    expect([spared('13:27:59'), spared('13:28')]).toEqual([
      [false, false],
      [true, false],
    ]);
  });

  it('is next looked for when the account’s clock shows its time', () => {
    const next = (clock: string) =>
      toIso(nextTimeOfDay({ day_start_time: null, day_start_zone: 'UTC+2' }, '22:00', friday(clock)));
    expect([next('19:59'), next('20:00')]).toEqual(['2025-03-07T20:00:00Z', '2025-03-08T20:00:00Z']);
  });
});
