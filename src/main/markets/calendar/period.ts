import { AppError } from '#shared/errors';
import { DAY_MS, type EpochMs } from '#shared/units';

export function checkPeriod(from: EpochMs, to: EpochMs, mostDays: number): void {
  if (to <= from || to - from > mostDays * DAY_MS) {
    throw new AppError('invalid_input', `to must be later than from, by at most ${mostDays} days.`, {
      plain: `The period must end after it starts, and within ${mostDays} days.`,
    });
  }
}
