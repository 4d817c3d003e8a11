import type { EpochMs, Money } from '#shared/units';
import type { Curve } from '../statistics/curves';

/** One trading day on which there were bars. */
export interface Day {
  start: EpochMs;
  openEquity: Money;
  lowEquity: Money;
  highEquity: Money;
  closeEquity: Money;
  closeBalance: Money;
  entries: number;
}

/** Keeps of the equity at every bar just what the results need: each peak, the trough after it, and each day. */
export class EquityRecord {
  readonly days: Day[] = [];
  readonly #times: number[] = [];
  readonly #values: number[] = [];
  #peak = Number.NaN;
  #peakTime = Number.NaN;
  #trough = Number.NaN;
  #troughTime = Number.NaN;
  #dayOpen = Number.NaN;
  #dayLow = Number.NaN;
  #dayHigh = Number.NaN;

  constructor(time: EpochMs, balance: Money) {
    this.#peak = this.#trough = this.#dayOpen = this.#dayLow = this.#dayHigh = balance;
    this.#peakTime = time;
  }

  #keep(time: EpochMs, value: number): void {
    this.#times.push(time);
    this.#values.push(Math.round(value));
  }

  #keepTurns(): void {
    if (!Number.isNaN(this.#peakTime)) this.#keep(this.#peakTime, this.#peak);
    if (this.#trough < this.#peak) this.#keep(this.#troughTime, this.#trough);
    this.#peakTime = Number.NaN;
    this.#trough = this.#peak;
  }

  /** A bar's worst equity is taken to have come before its closing equity. */
  observe(time: EpochMs, worst: number, close: number): void {
    if (worst < this.#dayLow) this.#dayLow = worst;
    if (close > this.#dayHigh) this.#dayHigh = close;
    if (worst < this.#trough) {
      this.#trough = worst;
      this.#troughTime = time;
    }
    if (close > this.#peak) {
      if (this.#trough < this.#peak) this.#keepTurns();
      this.#peak = this.#trough = close;
      this.#peakTime = time;
    }
  }

  closeDay(start: EpochMs, time: EpochMs, equity: Money, balance: Money, entries: number): void {
    this.observe(time, equity, equity);
    this.#keepTurns();
    this.#keep(time, equity);
    this.days.push({
      start,
      openEquity: this.#dayOpen,
      lowEquity: Math.round(this.#dayLow),
      highEquity: Math.round(this.#dayHigh),
      closeEquity: equity,
      closeBalance: balance,
      entries,
    });
    this.#dayOpen = this.#dayLow = this.#dayHigh = equity;
  }

  curve(): Curve {
    return { time: new Float64Array(this.#times), value: new Float64Array(this.#values) };
  }
}
