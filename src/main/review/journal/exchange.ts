import { AppError, nullIfRefused } from '#shared/errors';
import { toFigures } from '#shared/format';
import { minorPerMajor } from '#shared/money';
import type { Venue } from '../../markets/accounts/venues';
import type { Feed } from '../../markets/brokers/broker';
import { brokerNamesFor } from '../../markets/brokers/symbol-names';

/** Nearly every currency is quoted against it. */
const GO_BETWEEN = 'USD';

/** What one `from` is worth in `to`, at the middle of the feed's present quote. */
async function rateOn(feed: Feed, from: string, to: string): Promise<number | null> {
  const names = (await feed.symbols()).map(({ name }) => name);
  async function quoted(base: string, counter: string): Promise<number | null> {
    if (base === counter) return 1;
    const [direct] = brokerNamesFor(base + counter, names);
    const pair = direct ?? brokerNamesFor(counter + base, names)[0];
    if (pair === undefined) return null;
    const { bid, ask } = await feed.quote(pair);
    return direct ? (bid + ask) / 2 : 2 / (bid + ask);
  }
  const direct = await quoted(from, to);
  if (direct !== null) return direct;
  const [first, second] = [await quoted(from, GO_BETWEEN), await quoted(GO_BETWEEN, to)];
  return first && second && first * second;
}

/** Rates between minor units, each from the first of `sources` that quotes it, and a note that says which. */
export async function ratesInto(currency: string, currencies: Iterable<string>, sources: readonly Venue[]) {
  const rates: Record<string, number> = { [currency]: 1 };
  const notes: string[] = [];
  for (const from of currencies) {
    for (const { account, feed } of sources) {
      if (rates[from]) break;
      const rate = await rateOn(feed, from, currency).catch(nullIfRefused);
      if (rate === null) continue;
      rates[from] = (rate * minorPerMajor(currency)) / minorPerMajor(from);
      notes.push(
        `${from} is converted at ${toFigures(rate, 6)} ${currency}, the present rate on ${account.name}’s ` +
          `${feed.kind()} prices, whatever day it was booked on.`,
      );
    }
    if (rates[from]) continue;
    throw new AppError(
      'unavailable',
      `No connected broker quotes ${from} against ${currency}. Connect one that does, or report in ${from}.`,
    );
  }
  return { rates, notes };
}
