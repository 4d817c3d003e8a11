import { direction } from '#engine/market';
import { MINUTE_MS } from '#shared/units';
import type { Fill, Scenario, TheirOutcome, Tick } from './scenario';

type Happened = (scenario: Scenario, outcome: TheirOutcome) => boolean;

const isEntry = ({ by }: Pick<Fill, 'by'>) => by.includes('.');
const afterPause = ({ ticks }: Scenario, { tick }: Fill) =>
  tick > 0 && (ticks[tick] as Tick)[0] - (ticks[tick - 1] as Tick)[0] > MINUTE_MS;
const targetTicks = (fills: Fill[]) => fills.filter(({ by }) => by === 'target').map(({ tick }) => tick);
const isPending = ({ orders }: TheirOutcome, fill: Fill) => isEntry(fill) && orders.some(({ by }) => by === fill.by);

/** Each fill on a netting account, with the lots held before and after it. A short is negative. */
function netted({ netting }: Scenario, { fills }: TheirOutcome) {
  let held = 0;
  return (netting ? fills : []).map((fill) => {
    const before = held;
    held = Number((held + fill.volume * direction(fill.side)).toFixed(2));
    return { fill, before, after: held };
  });
}

const stopLimits = ({ orders, fills }: TheirOutcome) =>
  orders
    .filter(({ triggered }) => triggered !== null)
    .map((order) => ({ ...order, filled: fills.find(({ by }) => by === order.by)?.tick }));

/** What the scenarios are meant to bring about. Each is read from NautilusTrader's record, and not from ours. */
export const EVENTS: Record<string, Happened> = {
  'an alternative is cancelled, and its price is reached later': ({ name, ticks }, { orders, fills }) =>
    name.startsWith('oco') &&
    fills.length > 0 &&
    orders.some(({ by, side, limit, trigger, ended }) => {
      const reaches = ([, bid, ask]: Tick) => ((side === 'buy' ? ask : bid) - (trigger ?? 0)) * direction(side) >= 0;
      return isEntry({ by }) && by !== fills[0]?.by && limit === null && ticks.slice(ended + 1).some(reaches);
    }),
  'a stop-limit fills as it is triggered': (_, outcome) =>
    stopLimits(outcome).some(({ filled, triggered }) => filled === triggered),
  'a stop-limit rests and then fills': (_, outcome) =>
    stopLimits(outcome).some(({ filled, triggered }) => filled !== undefined && filled !== triggered),
  'a stop-limit is triggered and left behind': (_, outcome) =>
    stopLimits(outcome).some(({ filled }) => filled === undefined),
  'a pending order expires': ({ steps, ticks }, { orders, fills }) =>
    orders.some(({ by, ended }) => {
      const alone = isEntry({ by }) && steps.length === 2 && orders.length === 1;
      return alone && fills.length === 0 && ended < ticks.length - 1;
    }),
  'a ladder takes three targets or more': ({ name }, { fills }) =>
    name.startsWith('ladder') && targetTicks(fills).length >= 3,
  'one tick takes two targets': ({ name }, { fills }) =>
    name.startsWith('ladder') && new Set(targetTicks(fills)).size < targetTicks(fills).length,
  'a shrunken stop closes the rest of a ladder': ({ name }, { fills }) =>
    name.startsWith('ladder') && targetTicks(fills).length > 0 && fills.at(-1)?.by === 'stop',
  'a target follows a partial close': ({ steps }, { fills }) => {
    const close = fills.find(({ by }) => by === '1.0');
    return steps[1]?.action === 'reduce' && targetTicks(fills).some((tick) => close && tick > close.tick);
  },
  'a gap fills a stop': (scenario, { fills }) => fills.some((fill) => fill.by === 'stop' && afterPause(scenario, fill)),
  'a gap fills a target': (scenario, { fills }) =>
    fills.some((fill) => fill.by === 'target' && afterPause(scenario, fill)),
  'a gap fills an entry': (scenario, outcome) =>
    outcome.fills.some((fill) => isPending(outcome, fill) && afterPause(scenario, fill)),
  'a market order reverses a net position': (scenario, outcome) =>
    netted(scenario, outcome).some(({ fill, before, after }) => before * after < 0 && !isPending(outcome, fill)),
  'a pending order reverses a net position': (scenario, outcome) =>
    netted(scenario, outcome).some(({ fill, before, after }) => before * after < 0 && isPending(outcome, fill)),
  'an order adds to a net position': (scenario, outcome) =>
    netted(scenario, outcome).some(({ before, after }) => before * (after - before) > 0),
  'a pending order reduces a net position': (scenario, outcome) =>
    netted(scenario, outcome).some(
      ({ fill, before, after }) => isPending(outcome, fill) && before * after > 0 && before * (after - before) < 0,
    ),
};
